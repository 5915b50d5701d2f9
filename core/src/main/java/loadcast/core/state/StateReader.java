package loadcast.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import loadcast.core.FailureException;

/** Reads what {@link StateWriter} wrote, and refuses bytes that are cut short, too long or of a newer version. */
public final class StateReader {
    private final ByteBuffer buffer;
    private final Object subject;

    /** @param subject what the bytes are, for messages: "history of cpu on web-1" */
    public StateReader(byte[] bytes, String subject) {
        this(bytes, bytes.length, subject);
    }

    /** @param subject becomes text only for a refusal */
    StateReader(byte[] bytes, int length, Object subject) {
        this.buffer = ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
        this.subject = subject;
    }

    /** Returns a version from 1 to {@code newest}. */
    public int readVersion(int newest) {
        int version = Byte.toUnsignedInt(need(1).get());
        if (version == 0) {
            throw damaged();
        }
        if (version > newest) {
            throw refusal("has format " + version + ", and this release reads up to " + newest
                    + ". Run the release that wrote it, or a later one.");
        }
        return version;
    }

    public boolean readBoolean() {
        return need(1).get() != 0;
    }

    public int readCount() {
        long count = readLong();
        if (count < 0 || count > buffer.remaining()) {
            throw damaged();
        }
        return (int) count;
    }

    /** Returns a number from zero to below {@code bound}. */
    public int readIndex(int bound) {
        long index = readLong();
        if (index < 0 || index >= bound) {
            throw damaged();
        }
        return (int) index;
    }

    public int readInt() {
        return (int) readLong();
    }

    public long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = need(1).get();
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw damaged();
    }

    public float readFloat() {
        return need(Float.BYTES).getFloat();
    }

    public double readDouble() {
        return need(Double.BYTES).getDouble();
    }

    public void readFloats(float[] into) {
        readFloats(into, 0, into.length);
    }

    public void readFloats(float[] into, int offset, int count) {
        int bytes = count * Float.BYTES;
        need(bytes).asFloatBuffer().get(into, offset, count);
        buffer.position(buffer.position() + bytes);
    }

    public void readShorts(short[] into, int count) {
        int bytes = count * Short.BYTES;
        need(bytes).asShortBuffer().get(into, 0, count);
        buffer.position(buffer.position() + bytes);
    }

    public float[] readFloatArray() {
        float[] values = new float[readCount()];
        readFloats(values);
        return values;
    }

    public String readString() {
        int length = readCount();
        String text = new String(buffer.array(), buffer.position(), length, UTF_8);
        buffer.position(buffer.position() + length);
        return text;
    }

    public byte[] readByteArray() {
        byte[] bytes = new byte[readCount()];
        buffer.get(bytes);
        return bytes;
    }

    /** Call after the last value. */
    public void requireEnd() {
        if (buffer.hasRemaining()) {
            throw damaged();
        }
    }

    private ByteBuffer need(int bytes) {
        if (buffer.remaining() < bytes) {
            throw damaged();
        }
        return buffer;
    }

    FailureException damaged() {
        return refusal("is damaged. Restore an earlier checkpoint or savepoint.");
    }

    private FailureException refusal(String why) {
        return new FailureException("The stored " + subject + " " + why);
    }
}
