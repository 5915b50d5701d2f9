package loadcast.app.kafka;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import loadcast.app.Cli;
import loadcast.job.ForecastJob;
import loadcast.job.PlanOptions;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import picocli.CommandLine;

/** The jobs that a test submits to its MiniCluster. Closing cancels them. */
final class Jobs implements AutoCloseable {
    private final List<JobClient> started = new ArrayList<>();

    static MiniClusterExtension cluster() {
        return new MiniClusterExtension(new MiniClusterResourceConfiguration.Builder()
                .setNumberSlotsPerTaskManager(2)
                .build());
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(4))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .until(condition);
    }

    JobClient start(Path folder, Object... arguments) throws Exception {
        return start(folder, flink -> {}, arguments);
    }

    JobClient start(Path folder, Consumer<StreamExecutionEnvironment> adjust, Object... arguments) throws Exception {
        PlanOptions options = new PlanOptions();
        new CommandLine(options)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .parseArgs(Cli.words(arguments));
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment(new Configuration()
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + folder.resolve("checkpoints")));
        options.plan(ForecastJob.Ending.NEVER).addTo(flink);
        adjust.accept(flink);
        JobClient job = flink.executeAsync();
        started.add(job);
        return job;
    }

    @Override
    public void close() {
        for (JobClient job : started) {
            if (!job.getJobStatus().join().isTerminalState()) {
                job.cancel().join();
            }
            until(() -> job.getJobStatus().get().isTerminalState());
        }
    }
}
