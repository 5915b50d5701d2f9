package loadcast.app.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ShiftedTraceTest {
    @Test
    void aCountersStartMovesWithItsTime(@TempDir Path folder) throws IOException {
        String event =
                "{'machine':'a','time':1767571200,'@parts':[{'metric':'known','role':'count','since':7000,'value':1},"
                        + "{'metric':'unknown','role':'count','value':1},{'metric':'run','role':'mean','since':9,'value':1}]}";
        Path file = Files.writeString(folder.resolve("t.jsonl"), event.replace('\'', '"'));
        TraceOptions options = CommandLine.populateCommand(new TraceOptions(), file.toString());
        List<String> starts = new ArrayList<>();
        try (Trace trace = new ShiftedTrace(options.read(Set.of(), ReadProgress.NONE), 60_000)) {
            trace.forEachByTime(it -> starts.add(it.metric() + " " + it.part().since()));
        }
        assertThat(starts).containsExactlyInAnyOrder("known 67000", "unknown 0", "run 9");
    }
}
