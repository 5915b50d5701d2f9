package loadcast.bench.vmwpd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;

/**
 * The paper's experiment: one step ahead on the first 8,000 rows of each Bitbrains VM's CPU, scored from the first full
 * window on. Rows are taken by position, whatever their times, so the product's readers and slots play no part.
 */
record PaperProtocol(List<Vm> vms) {
    private static final int ROWS = 8_000;
    private static final int CPU_PERCENT_COLUMN = 4;

    record Vm(String name, float[] cpu) {
        boolean qualifies() {
            return cpu.length == ROWS && IntStream.range(1, WINDOW).anyMatch(t -> difference(t) != difference(0));
        }

        private float difference(int t) {
            return cpu[t + 1] - cpu[t];
        }
    }

    /** The paper's eq. 10 and 11. */
    record Errors(double nrmse, double nmae) {}

    /** The VMs in a folder that have all the rows, and a first window that is not flat. */
    static PaperProtocol read(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            List<Vm> vms = files.filter(file -> file.toString().matches(".*\\.csv(\\.gz)?"))
                    .sorted()
                    .map(PaperProtocol::readVm)
                    .filter(Vm::qualifies)
                    .toList();
            if (vms.isEmpty()) {
                throw new UsageException(folder + " has no VM with " + ROWS + " rows. Name Bitbrains' rnd/2013-9.");
            }
            return new PaperProtocol(vms);
        } catch (IOException | UncheckedIOException | NumberFormatException | IndexOutOfBoundsException e) {
            throw new UsageException("Cannot read " + folder + " (" + e + "). Name Bitbrains' rnd/2013-9.");
        }
    }

    private static Vm readVm(Path file) {
        String name = file.getFileName().toString();
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader text = new BufferedReader(
                        new InputStreamReader(name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8))) {
            List<String> rows = text.lines().skip(1).limit(ROWS).toList();
            float[] cpu = new float[rows.size()];
            for (int t = 0; t < cpu.length; t++) {
                cpu[t] = Float.parseFloat(rows.get(t).split(";", CPU_PERCENT_COLUMN + 2)[CPU_PERCENT_COLUMN]);
            }
            return new Vm(name.substring(0, name.indexOf('.')), cpu);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Errors lastValue() {
        return mean(ModelKind.NAIVE, Settings.of("--step", "5m"));
    }

    Errors vmwpd(String rate) {
        return mean(ModelKind.VMWPD, Settings.of("--step", "5m", "--vmwpd-learning-rate", rate));
    }

    private Errors mean(ModelKind kind, Settings settings) {
        List<Errors> each = vms.parallelStream()
                .map(vm -> errors(kind.create(ModelContext.of(settings, vm.name(), "cpu")), vm.cpu()))
                .toList();
        return new Errors(
                each.stream().mapToDouble(Errors::nrmse).sum() / each.size(),
                each.stream().mapToDouble(Errors::nmae).sum() / each.size());
    }

    private static Errors errors(Forecaster model, float[] cpu) {
        History history = new History();
        Ledger unused = new Ledger(new Leads(1));
        Prediction prediction = new Prediction(1);
        double squaredError = 0;
        double absoluteError = 0;
        double squaredLoad = 0;
        double load = 0;
        for (int t = 0; t + 1 < cpu.length; t++) {
            history.add(t, cpu[t]);
            model.learn(history, unused);
            if (model.forecast(history, prediction) && t >= WINDOW) {
                double actual = cpu[t + 1];
                double error = actual - Math.max(0, prediction.median()[0]);
                squaredError += error * error;
                absoluteError += Math.abs(error);
                squaredLoad += actual * actual;
                load += actual;
            }
        }
        return new Errors(Math.sqrt(squaredError / squaredLoad), absoluteError / load);
    }
}
