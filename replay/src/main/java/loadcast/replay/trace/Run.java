package loadcast.replay.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Samples of one machine in time order, in a {@link Spool}. Each is: i64 time | f64 value | i32 kind. */
record Run(long position, long samples) {
    static final int SAMPLE_BYTES = 20;

    static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }

    /** Fills a reserved range from its start. */
    static final class Writer {
        private final Spool spool;
        private final ByteBuffer buffer;
        private long position;

        Writer(Spool spool, long bytes) {
            this.spool = spool;
            buffer = buffer((int) Math.min(bytes, 1 << 16));
            position = spool.reserve(bytes);
        }

        long position() {
            return position + buffer.position();
        }

        /** Room for one sample, or for a header of that size. */
        ByteBuffer slot() {
            if (buffer.remaining() < SAMPLE_BYTES) {
                flush();
            }
            return buffer;
        }

        void add(long time, double value, int kind) {
            slot().putLong(time).putDouble(value).putInt(kind);
        }

        void flush() {
            spool.write(position, buffer.array(), buffer.position());
            position += buffer.position();
            buffer.clear();
        }
    }

    /** Stands before the first sample until {@link #next} is called. */
    static final class Cursor {
        private final Spool spool;
        private final ByteBuffer buffer;
        private long position;
        private long unreadBytes;

        long time;
        double value;
        int kind;

        Cursor(Spool spool, Run run, long bufferBytes) {
            this.spool = spool;
            position = run.position;
            unreadBytes = run.samples * SAMPLE_BYTES;
            long samples = Math.min(run.samples, Math.max(4, Math.min(bufferBytes, 1 << 16) / SAMPLE_BYTES));
            buffer = buffer((int) samples * SAMPLE_BYTES).limit(0);
        }

        boolean next() {
            if (!buffer.hasRemaining()) {
                if (unreadBytes == 0) {
                    return false;
                }
                int length = (int) Math.min(unreadBytes, buffer.capacity());
                spool.read(position, buffer.array(), length);
                buffer.clear().limit(length);
                position += length;
                unreadBytes -= length;
            }
            time = buffer.getLong();
            value = buffer.getDouble();
            kind = buffer.getInt();
            return true;
        }
    }
}
