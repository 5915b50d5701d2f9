package loadcast.bench;

import java.math.BigDecimal;
import java.math.MathContext;

/** A benchmark's results, on standard output. All else goes to standard error. */
public final class Figures {
    private static final MathContext DIGITS = new MathContext(4);

    private Figures() {}

    /** Prints {@code name value unit}. Neither word has a space, so that scripts can split the line. */
    public static void print(String name, double value, String unit) {
        String number = Double.isFinite(value) ? new BigDecimal(value, DIGITS).toPlainString() : Double.toString(value);
        System.out.println(name + " " + number + " " + unit);
    }
}
