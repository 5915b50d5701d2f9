package loadcast.job.zstd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against the native library, which producers use. */
class ZstdTest {
    private static final byte[] BATCH = new Random(1)
            .doubles(10_000)
            .mapToObj(load -> "{\"machine\":\"web-1\",\"cpu\":" + 100 * load + "}")
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    @ParameterizedTest
    @ValueSource(ints = {-5, 3, 19, 20})
    void aBatchIsReadWhetherItWasCompressedWholeOrAsAStream(int level) throws IOException {
        ByteArrayOutputStream streamed = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(streamed, level)) {
            out.write(BATCH);
        }
        for (byte[] frame : new byte[][] {streamed.toByteArray(), Zstd.compress(BATCH, level)}) {
            try (InputStream in =
                    new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(frame), RecyclingBufferPool.INSTANCE)) {
                assertThat(in.readAllBytes()).isEqualTo(BATCH);
            }
        }
    }
}
