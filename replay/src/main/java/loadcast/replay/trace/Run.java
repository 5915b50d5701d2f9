package loadcast.replay.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Samples of one machine in time order, in a {@link Spool}. Each is: i64 time | f64 value | i32 kind. */
record Run(long position, long samples) {
    private static final int SAMPLE_BYTES = 20;
    private static final int MIN_BUFFERED = 4;
    private static final int MAX_BUFFERED = 3_200;

    private static byte[] room(long samples) {
        return new byte[(int) Math.min(samples, MAX_BUFFERED) * SAMPLE_BYTES];
    }

    /** Reserves room for some samples, and fills it from its start. */
    static final class Writer {
        private final Spool spool;
        private final byte[] bytes;
        private final ByteBuffer buffer;
        private long position;

        Writer(Spool spool, long samples) {
            this.spool = spool;
            bytes = room(samples);
            buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
            position = spool.reserve(samples * SAMPLE_BYTES);
        }

        long position() {
            return position + buffer.position();
        }

        /** What has been added since an earlier position. */
        Run since(long start) {
            return new Run(start, (position() - start) / SAMPLE_BYTES);
        }

        void add(long time, double value, int kind) {
            if (!buffer.hasRemaining()) {
                flush();
            }
            buffer.putLong(time).putDouble(value).putInt(kind);
        }

        void flush() {
            spool.write(position, bytes, buffer.position());
            position += buffer.position();
            buffer.clear();
        }
    }

    /** Stands before the first sample until {@link #next} is called. */
    static final class Cursor {
        private final Spool spool;
        private final byte[] bytes;
        private final ByteBuffer buffer;
        private final long end;
        private long unbuffered;
        private long untilPause = Long.MAX_VALUE;

        long time;
        double value;
        int kind;

        Cursor(Spool spool, Run run, long bufferBytes) {
            this.spool = spool;
            unbuffered = run.position;
            end = run.position + run.samples * SAMPLE_BYTES;
            bytes = room(Math.min(run.samples, Math.max(MIN_BUFFERED, bufferBytes / SAMPLE_BYTES)));
            buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).limit(0);
        }

        /** Makes {@link #next} report the end after so many more samples. */
        Cursor pauseAfter(long samples) {
            untilPause = samples;
            return this;
        }

        /** Passes over samples without reading them, and says where they are. */
        Run skip(long samples) {
            Run skipped = new Run(unbuffered - buffer.remaining(), samples);
            int buffered = (int) Math.min(buffer.remaining(), samples * SAMPLE_BYTES);
            buffer.position(buffer.position() + buffered);
            unbuffered += samples * SAMPLE_BYTES - buffered;
            return skipped;
        }

        boolean next() {
            if (untilPause == 0 || (!buffer.hasRemaining() && !fill())) {
                return false;
            }
            untilPause--;
            time = buffer.getLong();
            value = buffer.getDouble();
            kind = buffer.getInt();
            return true;
        }

        private boolean fill() {
            int length = (int) Math.min(end - unbuffered, buffer.capacity());
            spool.read(unbuffered, bytes, length);
            buffer.clear().limit(length);
            unbuffered += length;
            return length > 0;
        }
    }
}
