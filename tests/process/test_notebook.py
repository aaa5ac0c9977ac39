import pytest
from support import ROOT_DIRECTORY


@pytest.mark.slow
def test_kernel_survives_an_interrupt_and_a_rerun():
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=str(ROOT_DIRECTORY))

    def run_cell(code, interrupt=False):
        outputs = []

        def collect_output(message):
            outputs.append(message["content"])
            if interrupt and "Folds" in message["content"].get("text", ""):
                manager.interrupt_kernel()

        client.execute_interactive(code, output_hook=collect_output, timeout=60, stop_on_error=False)
        return str(outputs)

    try:
        for _ in range(2):
            assert "<table>" in run_cell(
                "import wekabridge as wb; wb.start(); data = wb.load('arff_data/iris.arff'); data"
            )
            assert "0.9600</td>" in run_cell("wb.evaluate('J48', data)")
            slow_code = "wb.evaluate('MultilayerPerceptron -N 200000', data, n_jobs=1)"
            assert "KeyboardInterrupt" in run_cell(slow_code, interrupt=True)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
