package loadcast.job.stream;

import loadcast.connectors.format.Reason;
import loadcast.connectors.format.Reject;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.Outbound;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/** The types of the job's streams. Each record is a version, flags for its kind, then its fields in their order. */
public final class StreamTypes {
    public static final TypeInformation<Inbound> INBOUND = new CodecType<>(new InboundCodec());
    public static final TypeInformation<SeriesEvent> SERIES_EVENT = new CodecType<>(new SeriesEventCodec());
    public static final TypeInformation<Outbound> OUTBOUND = new CodecType<>(new OutboundCodec());

    private static final int VERSION = 1;

    private StreamTypes() {}

    private record InboundCodec() implements Codec<Inbound> {
        @Override
        public Class<Inbound> type() {
            return Inbound.class;
        }

        @Override
        public void write(Inbound value, StateWriter out) {
            out.writeVersion(VERSION);
            out.writeBoolean(value instanceof Inbound.Received);
            if (value instanceof Inbound.Received received) {
                Reading reading = received.reading();
                out.writeString(reading.machine());
                out.writeString(reading.metric());
                out.writeLong(reading.time());
                out.writeDouble(reading.value());
                reading.labels().write(out);
                reading.part().write(out);
                out.writeString(received.topic());
                out.writeInt(received.partition());
                out.writeLong(received.offset());
            } else if (value instanceof Inbound.Notice notice) {
                out.writeBoolean(true);
                out.writeString(notice.topic());
                out.writeString(notice.outcome().name());
                out.writeString(notice.example());
            } else if (value instanceof Inbound.Rejected rejected) {
                out.writeBoolean(false);
                Reject reject = rejected.reject();
                out.writeString(reject.reason().name());
                out.writeString(reject.detail());
                writeMachine(reject.machine(), out);
                out.writeString(reject.topic());
                out.writeInt(reject.partition());
                out.writeLong(reject.offset());
                out.writeString(reject.payload());
            }
        }

        @Override
        public Inbound read(StateReader in) {
            in.readVersion(VERSION);
            if (in.readBoolean()) {
                Reading reading = new Reading(
                        in.readString(),
                        in.readString(),
                        in.readLong(),
                        in.readDouble(),
                        Labels.read(in),
                        Part.read(in));
                return new Inbound.Received(reading, in.readString(), in.readInt(), in.readLong());
            }
            if (in.readBoolean()) {
                return new Inbound.Notice(in.readString(), Inbound.Outcome.valueOf(in.readString()), in.readString());
            }
            return new Inbound.Rejected(new Reject(
                    Reason.valueOf(in.readString()),
                    in.readString(),
                    readMachine(in),
                    in.readString(),
                    in.readInt(),
                    in.readLong(),
                    in.readString()));
        }
    }

    private record SeriesEventCodec() implements Codec<SeriesEvent> {
        @Override
        public Class<SeriesEvent> type() {
            return SeriesEvent.class;
        }

        @Override
        public void write(SeriesEvent value, StateWriter out) {
            out.writeVersion(VERSION);
            out.writeBoolean(value instanceof Slot);
            if (value instanceof Slot slot) {
                slot.write(out);
            } else {
                out.writeString(value.machine());
                out.writeString(value.metric());
            }
        }

        @Override
        public SeriesEvent read(StateReader in) {
            in.readVersion(VERSION);
            return in.readBoolean() ? Slot.read(in) : new SeriesEvent.Expired(in.readString(), in.readString());
        }
    }

    private record OutboundCodec() implements Codec<Outbound> {
        @Override
        public Class<Outbound> type() {
            return Outbound.class;
        }

        @Override
        public void write(Outbound value, StateWriter out) {
            out.writeVersion(VERSION);
            out.writeString(value.topic());
            writeMachine(value.machine(), out);
            out.writeByteArray(value.json());
        }

        @Override
        public Outbound read(StateReader in) {
            in.readVersion(VERSION);
            return new Outbound(in.readString(), readMachine(in), in.readByteArray());
        }
    }

    /** No machine has an empty name, so that stands for none. */
    private static void writeMachine(@Nullable String machine, StateWriter out) {
        out.writeString(machine == null ? "" : machine);
    }

    private static @Nullable String readMachine(StateReader in) {
        String machine = in.readString();
        return machine.isEmpty() ? null : machine;
    }
}
