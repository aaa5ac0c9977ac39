import java.io.FileReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * The speed limit: the folds of a cross-validation in plain Java, on every core, with no metric but accuracy.
 * Usage: Limit warm|cold PATHS COMMANDS FOLDS REPEATS, in which the lists have commas, and 0 folds is leave-one-out.
 */
public class Limit {
  static final ExecutorService POOL = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());

  static int countCorrect(Classifier template, Instances train, Instances test) throws Exception {
    Classifier classifier = AbstractClassifier.makeCopy(template);
    classifier.buildClassifier(train);
    int count = 0;
    for (Instance row : test) {
      count += Utils.maxIndex(classifier.distributionForInstance(row)) == row.classValue() ? 1 : 0;
    }
    return count;
  }

  static double run(List<Instances> datasets, List<Classifier> templates, int folds, int repeats) throws Exception {
    List<Future<Double>> shares = new ArrayList<>();
    for (Instances data : datasets) {
      double rowCount = data.size() * repeats;
      for (int seed = 1; seed <= repeats; seed++) {
        Instances rows = new Instances(data);
        Random random = new Random(seed);
        if (folds > 0) {
          rows.randomize(random);
          rows.stratify(folds);
        }
        int foldCount = folds > 0 ? folds : rows.size();
        for (int fold = 0; fold < foldCount; fold++) {
          Instances train = folds > 0 ? rows.trainCV(foldCount, fold, random) : rows.trainCV(foldCount, fold);
          Instances test = rows.testCV(foldCount, fold);
          for (Classifier template : templates) {
            shares.add(POOL.submit(() -> countCorrect(template, train, test) / rowCount));
          }
        }
      }
    }
    double accuracySum = 0;
    for (Future<Double> share : shares) {
      accuracySum += share.get();
    }
    return accuracySum;
  }

  public static void main(String[] arguments) throws Exception {
    List<Instances> datasets = new ArrayList<>();
    for (String path : arguments[1].split(",")) {
      Instances data = new Instances(new java.io.BufferedReader(new FileReader(path)));
      data.setClassIndex(data.numAttributes() - 1);
      datasets.add(data);
    }
    List<Classifier> templates = new ArrayList<>();
    for (String command : arguments[2].split(",")) {
      String[] options = Utils.splitOptions(command);
      Classifier template = (Classifier) Class.forName(options[0]).getConstructor().newInstance();
      options[0] = "";
      ((AbstractClassifier) template).setOptions(options);
      templates.add(template);
    }
    int folds = Integer.parseInt(arguments[3]);
    int repeats = Integer.parseInt(arguments[4]);
    String output = "{\"answer\": " + run(datasets, templates, folds, repeats);
    if (arguments[0].equals("warm")) {
      List<Double> durations = new ArrayList<>();
      for (int phase = 0; phase < 3; phase++) { // as in benchmark_worker.py, the first two are the warm-up
        durations.clear();
        while (durations.stream().mapToDouble(Double::doubleValue).sum() < 2) {
          long startTime = System.nanoTime();
          run(datasets, templates, folds, repeats);
          durations.add((System.nanoTime() - startTime) / 1e9);
        }
      }
      Collections.sort(durations);
      output += ", \"seconds\": " + durations.get(durations.size() / 2);
    }
    System.out.println(output + "}");
    System.exit(0);
  }
}
