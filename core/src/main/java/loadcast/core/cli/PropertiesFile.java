package loadcast.core.cli;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Properties as editors save them: in UTF-8, with or without a byte-order mark. */
public final class PropertiesFile {
    private PropertiesFile() {}

    public static void load(Path file, Properties into) throws IOException {
        try (Reader text = Files.newBufferedReader(file)) {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            into.load(text);
        }
    }
}
