package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalsTest {
    private static String write(float... values) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        new Decimals().write(values, text);
        return text.toString(US_ASCII);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0.0",
        "-0.0, 0.0",
        "42.1, 42.1",
        "100, 100.0",
        "-0.5, -0.5",
        "0.001, 0.001",
        "0.0001, 1.0E-4",
        "99.99999, 99.99999",
        "0.99999994, 0.9999999",
        "123456.7, 123456.7",
        "8388608, 8.388608E6",
        "1e-45, 1.401298E-45"
    })
    void aNumberLooksAsAPersonWouldWriteIt(float value, String text) throws IOException {
        assertThat(write(value)).isEqualTo("[" + text + "]");
    }

    @Test
    void floatsOfEverySizeAreRoundedToSevenDigits() throws IOException {
        Random random = new Random(1);
        for (int i = 0; i < 30_000; i++) {
            float nearPowerOfTen = Math.nextAfter(Float.parseFloat("1e" + random.nextInt(-45, 39)), i % 3 - 1);
            float value = i % 10 == 0 ? nearPowerOfTen : Float.intBitsToFloat(random.nextInt());
            if (Float.isFinite(value)) {
                String text = write(value).replaceAll("[\\[\\]]", "");
                assertThat(text).matches("-?(0|[1-9]\\d*)\\.\\d+(E-?\\d+)?");
                // An exact tie may go either way.
                assertThat(new BigDecimal(text))
                        .isBetween(
                                rounded(value, value < 0 ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN),
                                rounded(value, value < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP));
            }
        }
    }

    private static BigDecimal rounded(float value, RoundingMode mode) {
        return new BigDecimal(value).round(new MathContext(7, mode));
    }
}
