package loadcast.job.stream;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Window;
import loadcast.core.slot.Row;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The types of the side branch's streams. Each record is a version, then what it writes of itself. */
public final class SideBranchTypes {
    public static final TypeInformation<Row> ROW = new CodecType<>(new RowCodec());
    public static final TypeInformation<Staged<Window>> WINDOW =
            new CodecType<>(new StagedCodec<>(Window::write, Window::read));
    public static final TypeInformation<Staged<Prepared>> PREPARED =
            new CodecType<>(new StagedCodec<>(Prepared::write, Prepared::read));

    private static final int VERSION = 1;

    private SideBranchTypes() {}

    private interface Writer<T> extends BiConsumer<T, StateWriter>, Serializable {}

    private interface Reader<T> extends Function<StateReader, T>, Serializable {}

    private record RowCodec() implements Codec<Row> {
        @Override
        public Class<Row> type() {
            return Row.class;
        }

        @Override
        public void write(Row row, StateWriter out) {
            out.writeVersion(VERSION);
            row.write(out);
        }

        @Override
        public Row read(StateReader in) {
            in.readVersion(VERSION);
            return Row.read(in);
        }
    }

    private record StagedCodec<T>(Writer<T> writer, Reader<T> reader) implements Codec<Staged<T>> {
        @Override
        @SuppressWarnings("unchecked")
        public Class<Staged<T>> type() {
            return (Class<Staged<T>>) (Class<?>) Staged.class;
        }

        @Override
        public void write(Staged<T> staged, StateWriter out) {
            out.writeVersion(VERSION);
            out.writeString(staged.machine());
            out.writeString(staged.metric());
            T value = staged.value();
            out.writeBoolean(value != null);
            if (value != null) {
                writer.accept(value, out);
            }
        }

        @Override
        public Staged<T> read(StateReader in) {
            in.readVersion(VERSION);
            return new Staged<>(in.readString(), in.readString(), in.readBoolean() ? reader.apply(in) : null);
        }
    }
}
