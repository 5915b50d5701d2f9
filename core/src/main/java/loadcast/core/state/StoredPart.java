package loadcast.core.state;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One named part of a machine's state: {@code content | i32 checksum}. The checksum covers the machine and the name as
 * well, since a part that damage had renamed would else pass for one that was never stored.
 */
public record StoredPart(String machine, String name) {
    /** Stores all that was written to {@code out}. */
    public void save(Parts parts, StateWriter out) {
        parts.put(name, seal(out));
    }

    /** Null if there is no such part. One that is damaged is refused. */
    public @Nullable StateReader find(Parts parts) {
        byte[] bytes = parts.get(name);
        return bytes == null ? null : open(bytes);
    }

    /** For a part that another one names, so that its absence is damage. */
    public StateReader require(Parts parts) {
        byte[] bytes = parts.get(name);
        return open(bytes == null ? new byte[0] : bytes);
    }

    /** Takes what was written to {@code out}, with its checksum. */
    public byte[] seal(StateWriter out) {
        out.writeFloat(0); // Room for the checksum.
        return reseal(out.take());
    }

    /** Makes sealed bytes this part's, in place, whosever they were. */
    public byte[] reseal(byte[] bytes) {
        view(bytes).putInt(bytes.length - Integer.BYTES, checksum(bytes));
        return bytes;
    }

    /** Reads what {@link #seal} gave, unless it is damaged. */
    public StateReader open(byte[] bytes) {
        int length = bytes.length - Integer.BYTES;
        StateReader in = new StateReader(bytes, Math.max(0, length), this);
        if (length < 0 || view(bytes).getInt(length) != checksum(bytes)) {
            throw in.damaged();
        }
        return in;
    }

    private int checksum(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, bytes.length - Integer.BYTES);
        // String.hashCode is specified, and changes with any one character.
        return (int) crc.getValue() ^ (31 * machine.hashCode() + name.hashCode());
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** For messages. */
    @Override
    public String toString() {
        return ("part '" + name + "' of " + machine).replaceAll("\\p{C}", "?");
    }
}
