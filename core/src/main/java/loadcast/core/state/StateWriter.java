package loadcast.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes little-endian values into a buffer that grows. {@link StateReader} mirrors it. */
public final class StateWriter {
    private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    /** One byte. Every stored part, and every model within one, starts with it. */
    public void writeVersion(int version) {
        room(1).put((byte) version);
    }

    public void writeBoolean(boolean value) {
        room(1).put((byte) (value ? 1 : 0));
    }

    /** The number of items that follow, each of a byte or more. */
    public void writeCount(int count) {
        writeLong(count);
    }

    public void writeInt(int value) {
        writeLong(value);
    }

    /** A zigzag varint: from one byte, for values near zero, to ten. */
    public void writeLong(long value) {
        ByteBuffer out = room(10);
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }

    public void writeFloat(float value) {
        room(Float.BYTES).putFloat(value);
    }

    public void writeDouble(double value) {
        room(Double.BYTES).putDouble(value);
    }

    /** The values without their number, which the reader must know. */
    public void writeFloats(float[] values) {
        writeFloats(values, 0, values.length);
    }

    public void writeFloats(float[] values, int offset, int count) {
        int bytes = count * Float.BYTES;
        room(bytes).asFloatBuffer().put(values, offset, count);
        buffer.position(buffer.position() + bytes);
    }

    public void writeShorts(short[] values, int count) {
        int bytes = count * Short.BYTES;
        room(bytes).asShortBuffer().put(values, 0, count);
        buffer.position(buffer.position() + bytes);
    }

    /** The length, then the values. */
    public void writeFloatArray(float[] values) {
        writeCount(values.length);
        writeFloats(values);
    }

    public void writeString(String text) {
        writeByteArray(text.getBytes(UTF_8));
    }

    /** The length, then the bytes. */
    public void writeByteArray(byte[] bytes) {
        writeCount(bytes.length);
        room(bytes.length).put(bytes);
    }

    /** All that was written since the last call. */
    public byte[] take() {
        byte[] bytes = Arrays.copyOf(buffer.array(), buffer.position());
        buffer.clear();
        return bytes;
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
