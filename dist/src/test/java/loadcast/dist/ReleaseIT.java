package loadcast.dist;

import static loadcast.dist.Processes.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import loadcast.app.Fleet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseIT {
    @TempDir
    Path folder;

    @Test
    void theLauncherRunsAwayFromTheCheckoutThroughALinkAndWithSpacesInItsPath() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("a link"), Release.HOME.resolve("bin/loadcast"));
        assertThat(succeed(new ProcessBuilder(link.toString(), "--version").directory(folder.toFile()))
                        .strip())
                .isEqualTo(Release.HOME.getFileName().toString().replaceFirst("-", " "));

        Files.delete(link);

        Files.move(Fleet.create().part(0, 0.5).writeTrace(folder), folder.resolve("my fleet.csv"));
        List<String> settings = List.of("--step=60s", "--models=auto,rnn", "--deep-machines=m1");
        succeed(Release.loadcast("backtest", "my fleet.csv", settings, "--forecasts", "my forecasts")
                .directory(folder.toFile()));
        Fleet.assertSameLines(
                Files.readAllLines(folder.resolve("my forecasts")),
                Fleet.Records.of(folder, "backtest", folder.resolve("my fleet.csv"), settings)
                        .forecasts());
    }

    @Test
    void theJobsJarIsSmallAndHoldsNeitherFlinkNorNativeCode() throws Exception {
        assertThat(Files.size(Release.JOB_JAR)).isLessThan(20_000_000);
        try (JarFile jar = new JarFile(Release.JOB_JAR.toFile())) {
            List<String> files = jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .toList();
            assertThat(files).noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)|org/(nd4j|slf4j)/.*"));
            assertThat(files)
                    .filteredOn(name -> name.startsWith("org/apache/flink/"))
                    .as("only Kafka's connector, which Flink does not bring")
                    .isNotEmpty()
                    .allMatch(name -> name.matches("(?i).*(kafka|JsonKeyValueDeserializationSchema).*"));
        }
    }

    @Test
    void everyLibraryIsListedWithALicenceThatIsNotTheGpl() throws Exception {
        assertThat(Release.HOME.resolve("LICENSE")).content().contains("Apache License");
        List<String> listed = Files.readAllLines(Release.HOME.resolve("THIRD-PARTY.txt")).stream()
                .filter(line -> line.strip().startsWith("("))
                .toList();
        // Some offer a choice, with the GPL among others.
        assertThat(listed)
                .allMatch(line ->
                        line.matches(" *(\\(.*\\) )?\\([^()]*(Apache|MIT|BSD|EPL|Eclipse|EDL|Go License)[^()]*\\) .*"));
        for (String lib : List.of("lib", "lib/deep")) {
            assertThat(Release.filesIn(Release.HOME.resolve(lib)))
                    .isNotEmpty()
                    .map(jar -> jar.getFileName().toString())
                    .filteredOn(name -> !name.startsWith("loadcast-"))
                    .allMatch(name -> listed.stream()
                            .map(line -> line.replaceFirst(".*\\([\\w.-]+:([\\w.-]+):(\\S+) - .*", "$1-$2"))
                            .anyMatch(name::startsWith));
        }
    }
}
