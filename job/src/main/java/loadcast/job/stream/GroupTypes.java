package loadcast.job.stream;

import loadcast.core.group.Change;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The type of the stream from the sorter to the groups. */
public final class GroupTypes {
    public static final TypeInformation<Change> CHANGE = new CodecType<>(new ChangeCodec());

    private GroupTypes() {}

    private record ChangeCodec() implements Codec<Change> {
        @Override
        public Class<Change> type() {
            return Change.class;
        }

        @Override
        public void write(Change value, StateWriter out) {
            value.write(out);
        }

        @Override
        public Change read(StateReader in) {
            return Change.read(in);
        }
    }
}
