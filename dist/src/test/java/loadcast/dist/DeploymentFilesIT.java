package loadcast.dist;

import static loadcast.dist.Processes.assumeOnPath;
import static loadcast.dist.Processes.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import loadcast.app.Cli;
import loadcast.app.Main;
import loadcast.job.cluster.JobMain;
import org.junit.jupiter.api.Test;

/** What needs Docker or Kubernetes to run, checked by their own tools and against loadcast's options. */
class DeploymentFilesIT {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final Path DOCKER = Release.CHECKOUT.resolve("docker");
    private static final Path KUBERNETES = Release.HOME.resolve("flink-conf/kubernetes");

    private static List<JsonNode> kustomized() throws Exception {
        assumeOnPath("kubectl");
        String manifests = succeed(new ProcessBuilder(Cli.words("kubectl", "kustomize", KUBERNETES)));
        return YAML.readerFor(JsonNode.class).<JsonNode>readValues(manifests).readAll();
    }

    private static Stream<JsonNode> ofKind(List<JsonNode> resources, String... kinds) {
        return resources.stream()
                .filter(resource -> List.of(kinds).contains(resource.get("kind").asText()));
    }

    @Test
    void theComposeFileIsValidMountsWhatExistsAndPublishesOnlyOnLoopback() throws Exception {
        assumeOnPath("docker-compose", "promtool");
        JsonNode stack = YAML.readTree(succeed(
                new ProcessBuilder(Cli.words("docker-compose", "-f", DOCKER.resolve("compose.yaml"), "config"))));
        assertThat(stack.findParents("published"))
                .hasSize(5)
                .allMatch(port -> port.path("host_ip").asText().equals(Processes.LOOPBACK));
        assertThat(stack.findParents("bind"))
                .isNotEmpty()
                .allSatisfy(mount ->
                        assertThat(Path.of(mount.get("source").asText())).isRegularFile());
        succeed(new ProcessBuilder(
                Cli.words("promtool", "check", "config", "--syntax-only", DOCKER.resolve("prometheus.yaml"))));
    }

    @Test
    void theKustomizationRefersOnlyToWhatItHasAndToThisVersion() throws Exception {
        List<JsonNode> resources = kustomized();
        List<String> generated = ofKind(resources, "Secret", "ConfigMap")
                .map(resource -> resource.at("/metadata/name").asText())
                .toList();
        JsonNode all = YAML.valueToTree(resources);
        Stream<String> named = Stream.of("configMap", "secretRef", "credentials")
                .flatMap(field -> all.findValues(field).stream())
                .map(reference -> reference.get("name").asText());
        assertThat(Stream.concat(named, all.findValuesAsText("secretName").stream()))
                .hasSameElementsAs(generated);

        String version = Release.HOME.getFileName().toString().replace("loadcast-", "");
        assertThat(all.findValuesAsText("image")).hasSize(3).allMatch(image -> image.endsWith("/loadcast:" + version));
    }

    @Test
    void everyPodsArgumentsAreAccepted() throws Exception {
        List<JsonNode> resources = kustomized();
        for (JsonNode workload :
                ofKind(resources, "Deployment", "FlinkDeployment").toList()) {
            String[] arguments = Stream.of(YAML.convertValue(workload.findValue("args"), String[].class))
                    .map(word -> word.replace("/etc/loadcast/options", KUBERNETES.toString()))
                    .toArray(String[]::new);
            boolean isJob = workload.get("kind").asText().equals("FlinkDeployment");
            assertThat((isJob ? JobMain.commandLine() : Main.commandLine())
                            .parseArgs(arguments)
                            .unmatched())
                    .isEmpty();
        }
    }

    @Test
    void theFlinkDeploymentRepeatsConfigYaml() throws Exception {
        TypeReference<HashMap<String, String>> settings = new TypeReference<>() {};
        Map<String, String> shipped =
                YAML.readValue(Files.readString(Release.HOME.resolve("flink-conf/config.yaml")), settings);
        // The operator sets these itself, a pod has its port to itself, and the cluster has one job.
        shipped.keySet()
                .removeIf(key -> key.matches(
                        ".*(host|address|process.size|parallelism.default|opts.all|prom.port|cleanup.interval)"));
        JsonNode job = YAML.readTree(KUBERNETES.resolve("job.yaml").toFile());
        assertThat(YAML.convertValue(job.at("/spec/flinkConfiguration"), settings))
                .containsAllEntriesOf(shipped);
    }
}
