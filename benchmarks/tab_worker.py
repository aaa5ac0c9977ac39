"""The implementations of the clustering, association and selection jobs. See benchmark_worker.py for the protocol."""

from benchmark_worker import load_wrapper_data, run_worker


def run_cluster_wekabridge(path, command):
    import wekabridge as wb

    return (wb.find_clusters(command, path).assignments == 0).sum()


def build_wrapper_clusterer(path, command):
    from weka.core.classes import from_commandline

    data = load_wrapper_data(path)
    data.no_class()
    clusterer = from_commandline(command, classname="weka.clusterers.Clusterer")
    clusterer.build_clusterer(data)
    return clusterer, data


def evaluate_with_wrapper(clusterer, data):
    import pandas as pd
    from weka.clusterers import ClusterEvaluation

    evaluation = ClusterEvaluation()
    evaluation.set_model(clusterer)
    evaluation.test_model(data)
    return (pd.DataFrame({"cluster": evaluation.cluster_assignments})["cluster"] == 0).sum()


def run_cluster_wrapper(path, command):
    return evaluate_with_wrapper(*build_wrapper_clusterer(path, command))


def prepare_assignments_wekabridge(path, command):
    import pandas as pd

    import wekabridge as wb

    data = wb.load(path, target=False)
    model = wb.find_clusters(command, data).model
    return lambda: (pd.DataFrame({"cluster": model.predict(data)})["cluster"] == 0).sum()


def prepare_assignments_loop(path, command):
    import pandas as pd

    clusterer, data = build_wrapper_clusterer(path, command)
    return lambda: (pd.DataFrame({"cluster": [clusterer.cluster_instance(row) for row in data]})["cluster"] == 0).sum()


def prepare_assignments_evaluation(path, command):
    clusterer, data = build_wrapper_clusterer(path, command)
    return lambda: evaluate_with_wrapper(clusterer, data)


def prepare_clustered_wekabridge(path, command):
    import wekabridge as wb

    clustering = wb.find_clusters(command, path)
    return lambda: (clustering.assignments.to_frame()["cluster"] == 0).sum()


def prepare_clustered_loop(path, command):
    return prepare_assignments_loop(path, command)


def prepare_mined_wekabridge(path, command):
    import wekabridge as wb

    rules = wb.mine_rules(command, path)
    return lambda: len(rules.to_frame())


def prepare_mined_wrapper(path, command):
    associator = build_wrapper_associator(load_wrapper_data(path), command)
    return lambda: count_wrapper_rules(associator)


def prepare_rules_wekabridge(path, command):
    import wekabridge as wb

    data = wb.load(path, target=False)
    return lambda: len(wb.mine_rules(command, data).to_frame())


def build_wrapper_associator(data, command):
    from weka.core.classes import from_commandline

    data.no_class()
    associator = from_commandline(command, classname="weka.associations.Associator")
    associator.build_associations(data)
    return associator


def count_wrapper_rules(associator):
    import pandas as pd

    rows = []
    for rule in associator.association_rules():
        item_sets = [frozenset(map(str, items)) for items in (rule.premise, rule.consequence)]
        rows.append([*item_sets, rule.total_support, *rule.metric_values])
    return len(pd.DataFrame(rows))


def prepare_rules_wrapper(path, command):
    data = load_wrapper_data(path)
    return lambda: count_wrapper_rules(build_wrapper_associator(data, command))


def run_rules_wekabridge(path, command):
    return prepare_rules_wekabridge(path, command)()


def run_rules_wrapper(path, command):
    return prepare_rules_wrapper(path, command)()


def run_select_wekabridge(path, command):
    import wekabridge as wb

    return round(wb.select_attributes(command, path, split=10).to_frame()["merit"].iloc[0], 3)


if __name__ == "__main__":
    run_worker(globals())
