package loadcast.core.deep;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** One slot of one series, ready for the deep models. It has its {@code modes} only if they were asked for. */
public record Prepared(
        Slot slot, Map<Recipe, Example> examples, @Nullable Modes modes) {
    /** {@code slot | varint n | n times: string recipe, example | u8 hasModes | modes} */
    public void write(StateWriter out) {
        slot.write(out);
        out.writeCount(examples.size());
        examples.forEach((recipe, example) -> {
            out.writeString(recipe.name());
            example.write(out);
        });
        out.writeBoolean(modes != null);
        if (modes != null) {
            modes.write(out);
        }
    }

    public static Prepared read(StateReader in) {
        Slot slot = Slot.read(in);
        Map<Recipe, Example> examples = new EnumMap<>(Recipe.class);
        for (int left = in.readCount(); left > 0; left--) {
            examples.put(Recipe.valueOf(in.readString()), Example.read(in));
        }
        return new Prepared(slot, Collections.unmodifiableMap(examples), in.readBoolean() ? Modes.read(in) : null);
    }
}
