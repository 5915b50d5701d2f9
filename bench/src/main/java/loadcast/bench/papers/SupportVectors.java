package loadcast.bench.papers;

import java.util.List;
import java.util.stream.IntStream;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;

/** LIBSVM's ε-SVR with a radial kernel, whose γ is the library's default: one over the number of inputs. */
record SupportVectors(double cost, double epsilon) implements Regression.Regressor {
    @Override
    public float[] predict(List<float[]> inputs, float[] targets, List<float[]> queries, long seed) {
        svm.svm_set_print_string_function(line -> {});
        svm_problem problem = new svm_problem();
        problem.l = targets.length;
        problem.x = inputs.stream().map(SupportVectors::nodes).toArray(svm_node[][]::new);
        problem.y =
                IntStream.range(0, targets.length).mapToDouble(i -> targets[i]).toArray();
        svm_parameter parameters = new svm_parameter();
        parameters.svm_type = svm_parameter.EPSILON_SVR;
        parameters.kernel_type = svm_parameter.RBF;
        parameters.gamma = 1.0 / inputs.get(0).length;
        parameters.C = cost;
        parameters.p = epsilon;
        parameters.eps = 1e-3;
        parameters.cache_size = 200;
        parameters.shrinking = 1;
        svm_model model = svm.svm_train(problem, parameters);
        float[] outputs = new float[queries.size()];
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = (float) svm.svm_predict(model, nodes(queries.get(i)));
        }
        return outputs;
    }

    private static svm_node[] nodes(float[] input) {
        svm_node[] nodes = new svm_node[input.length];
        for (int i = 0; i < input.length; i++) {
            nodes[i] = new svm_node();
            nodes[i].index = i + 1;
            nodes[i].value = input[i];
        }
        return nodes;
    }
}
