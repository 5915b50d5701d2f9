package loadcast.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Which module may use which. It lives here, where all of them are on the class path. */
class ModuleRulesTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("loadcast");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        var modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : new String[] {"core", "neural", "connectors", "job", "replay", "app", "bench"}) {
            modules = modules.layer(module).definedBy("loadcast." + module + "..");
        }
        modules.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("neural")
                .mayOnlyAccessLayers("core")
                .whereLayer("connectors")
                .mayOnlyAccessLayers("core")
                .whereLayer("job")
                .mayOnlyAccessLayers("core", "neural", "connectors")
                .whereLayer("replay")
                .mayOnlyAccessLayers("core", "connectors")
                .whereLayer("bench")
                .mayNotBeAccessedByAnyLayer()
                .check(SOURCE);
    }

    @Test
    void theCoreTheFormatsAndTheBacktestAreFreeOfEngines() {
        noClasses()
                .that()
                .resideInAnyPackage("loadcast.core..", "loadcast.connectors.format..", "loadcast.app.backtest..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.flink..", "org.apache.kafka..", "kafka..")
                .check(SOURCE);
    }

    @Test
    void onlyTheNeuralModuleAndTheBenchmarksUseDeeplearning4j() {
        noClasses()
                .that()
                .resideOutsideOfPackages("loadcast.neural..", "loadcast.bench..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.deeplearning4j..", "org.nd4j..")
                .check(SOURCE);
    }

    @Test
    void theCoreReadsNoClockAndDrawsNoUnseededNumber() {
        noClasses()
                .that()
                .resideInAPackage("loadcast.core..")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(Random.class)
                .check(SOURCE);
    }
}
