package loadcast.bench.pipeline;

import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.Outbound;
import loadcast.core.Settings;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Progress;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.SorterOutput;
import loadcast.core.state.StateWriter;
import loadcast.job.JobOptions;
import loadcast.job.KeyedParts;
import loadcast.job.stream.StreamTypes;
import loadcast.replay.trace.Trace;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.kafka.clients.producer.Producer;

/**
 * A job whose savepoint the real one opens as that of a fleet after two weeks, which would take a day to reach by
 * running it. Each machine gets a sorter that knows its cadence, and a copy of some {@link WarmModels}.
 */
final class WarmState {
    private static final int STEPS_TO_KNOW_A_CADENCE = 12;

    private WarmState() {}

    @SuppressWarnings("FutureReturnValueIgnored") // A machine that is lost is missed by the one who waits for it.
    static void announce(Fleet fleet, KafkaConnectors kafka) {
        String topic = kafka.options().topics().inputs().get(0);
        try (Producer<byte[], byte[]> producer = kafka.brokers().newProducer();
                Trace trace = fleet.steps(0, 1)) {
            trace.machines()
                    .forEach(machine -> producer.send(new Outbound(topic, machine, new byte[0]).toProducerRecord()));
        }
    }

    /** It writes one record for each machine that it has done. */
    static void addTo(StreamExecutionEnvironment flink, KafkaConnectors kafka, JobOptions job, Fleet fleet) {
        DataStream<Outbound> sorted = PassThrough.byMachine(flink, kafka, job, "machines")
                .transform("sort", StreamTypes.OUTBOUND, new Sorters(fleet))
                .uid("sort");
        DataStreamUtils.reinterpretAsKeyedStream(sorted, Outbound::machine, Types.STRING)
                .transform(
                        "forecast",
                        StreamTypes.OUTBOUND,
                        new Models(fleet, kafka.options().topics().forecasts()))
                .uid("forecast")
                .sinkTo(kafka.sink("warmed", "warming"))
                .uid("warmed");
        // Only the savepoint counts.
        flink.enableCheckpointing(Integer.MAX_VALUE)
                .getCheckpointConfig()
                .setMinPauseBetweenCheckpoints(Integer.MAX_VALUE);
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open first.
    private static final class Sorters extends AbstractStreamOperator<Outbound>
            implements OneInputStreamOperator<Outbound, Outbound>, Triggerable<String, VoidNamespace>, SorterOutput {
        private static final long serialVersionUID = 1;

        private final Fleet fleet;
        private final Settings settings;
        private transient Trace past;
        private transient KeyedParts parts;
        private transient InternalTimerService<VoidNamespace> timers;

        Sorters(Fleet fleet) {
            this.fleet = fleet;
            settings = fleet.settings();
        }

        @Override
        public void open() {
            past = fleet.steps(-STEPS_TO_KNOW_A_CADENCE, 0);
            parts = new KeyedParts(getRuntimeContext());
            timers = getInternalTimerService("checks", VoidNamespaceSerializer.INSTANCE, this);
        }

        @Override
        public void processElement(StreamRecord<Outbound> element) {
            String machine = (String) getCurrentKey();
            MachineSorter sorter = new MachineSorter(settings, machine);
            past.forEachOf(machine, reading -> sorter.acceptInOrder(reading, this));
            sorter.drain(this);
            long now = System.currentTimeMillis();
            sorter.check(new Progress(now, now, past.lastTime(), false, 0, false), this);
            sorter.save(parts, new StateWriter());
            timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, sorter.nextCheck());
            output.collect(element);
        }

        /** It stays due, for the real job. */
        @Override
        public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
            timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, System.currentTimeMillis() + 1_000);
        }

        @Override
        public void onEventTime(InternalTimer<String, VoidNamespace> timer) {}

        @Override
        public void emit(SeriesEvent event) {}

        @Override
        public void ignore(String metric, Ignored why) {}
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open first.
    private static final class Models extends AbstractStreamOperator<Outbound>
            implements OneInputStreamOperator<Outbound, Outbound> {
        private static final long serialVersionUID = 1;

        private final Fleet fleet;
        private final String done;
        private transient KeyedParts parts;

        Models(Fleet fleet, String done) {
            this.fleet = fleet;
            this.done = done;
        }

        @Override
        public void open() {
            parts = new KeyedParts(getRuntimeContext());
        }

        @Override
        public void processElement(StreamRecord<Outbound> element) {
            String machine = (String) getCurrentKey();
            WarmModels.of(fleet).copyTo(machine, parts);
            output.collect(new StreamRecord<>(new Outbound(done, machine, new byte[0])));
        }
    }
}
