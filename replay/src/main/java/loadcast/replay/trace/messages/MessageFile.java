package loadcast.replay.trace.messages;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.MessageReader;
import loadcast.connectors.format.Reject;
import loadcast.core.Reading;
import loadcast.core.UsageException;
import loadcast.replay.trace.FileText;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.NotATraceException;
import loadcast.replay.trace.SkippedRows.Reason;
import org.jspecify.annotations.Nullable;

/** Goes through one file of messages, skips what the job would reject, and gives up if most of it cannot be read. */
public final class MessageFile implements MessageReader.Listener {
    /** After so many bad messages there is no need to wait for the end of a file that is nearly all bad. */
    private static final int PATIENCE = 100_000;

    private static final long NO_RECORD_TIME = -1;

    private record Example(
            long line, byte[] message, @Nullable BadMessageException cause) {}

    private final FileText text;
    private final Decoding decoding;
    private final Intake intake;
    private long line;
    private byte[] message = {};
    private long messages;
    private long readings;
    private long faultCount;
    /** Messages that had a fault and no reading. */
    private long bad;
    /** The first message that was rejected, or else the first of all. */
    private Example example = new Example(1, message, null);

    public MessageFile(FileText text, Decoding decoding, Intake intake) {
        this.text = text;
        this.decoding = decoding;
        this.intake = intake;
    }

    public void read(MessageLayout layout) throws IOException {
        intake.locateBy(() -> place(line));
        if (layout != MessageLayout.DOCUMENT || !text.file().canReopen()) {
            read(layout.open(text.in()));
        } else if (text.startsFile()) {
            // A document cannot be read in parts.
            try (InputStream whole = text.file().open(bytes -> intake.consumed(0))) {
                read(layout.open(whole));
            }
        }
    }

    private void read(Messages all) throws IOException {
        MessageReader reader = new MessageReader(decoding);
        long now = System.currentTimeMillis();
        try {
            for (byte[] next = all.next();
                    next != null && (bad < PATIENCE || bad < 0.9 * messages);
                    next = all.next()) {
                message = next;
                line = all.line();
                if (messages++ == 0) {
                    example = new Example(line, message, null);
                }
                long before = readings;
                long faults = faultCount;
                reader.read(message, NO_RECORD_TIME, now, this);
                bad += faultCount > faults && readings == before ? 1 : 0;
            }
        } catch (JsonProcessingException broken) {
            long at = broken.getLocation() == null ? line : broken.getLocation().getLineNr();
            throw new UsageException(place(at) + ": this is not JSON. Correct it, or save one message a line.", broken);
        }
        if (readings == 0 && messages > 0) {
            reportNothingUnderstood();
        } else if (2 * bad > messages) {
            throw new UsageException(String.format(
                    Locale.ROOT,
                    "%s: %s %,d of %,d messages cannot be read.",
                    place(example.line()),
                    decoding.explain(example.cause()),
                    bad,
                    messages));
        }
    }

    /** Unrelated messages are no fault, so long as another file has readings. */
    private void reportNothingUnderstood() {
        String why = decoding.explain(example.cause()) + " The message: " + Reject.exampleOf(example.message());
        if (2 * bad > messages) {
            throw new NotATraceException("line " + lineInFile(example.line()) + " is not understood. " + why);
        }
        line = example.line();
        intake.skip(Reason.NOT_A_TRACE, null, () -> why);
    }

    @Override
    public void reading(Reading reading) {
        readings++;
        intake.add(reading);
    }

    @Override
    public void rejected(BadMessageException cause, @Nullable String machine) {
        if (faultCount++ == 0) {
            example = new Example(line, message, cause);
        }
        Reason reason =
                switch (cause.reason()) {
                    case BAD_TIME -> Reason.BAD_TIME;
                    case FUTURE_TIME -> Reason.FUTURE_TIME;
                    case NO_MACHINE, BAD_NAME -> Reason.BAD_NAME;
                    case BAD_VALUE -> Reason.UNUSABLE_VALUE;
                    default -> Reason.MALFORMED;
                };
        intake.skip(reason, null, () -> cause.detail().replaceFirst("\\.$", ""));
    }

    private String place(long lineInPart) {
        return text.file().path() + ":" + lineInFile(lineInPart);
    }

    private long lineInFile(long lineInPart) {
        return text.linesBefore().getAsLong() + lineInPart;
    }
}
