package loadcast.bench.vmwpd;

import java.nio.file.Path;
import java.util.List;
import loadcast.bench.Figures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "vmwpd-accuracy", description = "NRMSE and NMAE of vmwpd on Bitbrains, as its paper measures them.")
public final class VmwpdAccuracy implements Runnable {
    @Parameters(paramLabel = "FOLDER", description = "Bitbrains' rnd/2013-9.")
    private Path folder = Path.of("");

    @Option(
            names = "--rates",
            split = ",",
            paramLabel = "RATE",
            defaultValue = "1e-5,1e-4,3e-4,1e-3,3e-3",
            description = "Learning rates. Default: ${DEFAULT-VALUE}.")
    private List<String> rates = List.of();

    @Override
    public void run() {
        PaperProtocol protocol = PaperProtocol.read(folder);
        Figures.print("machines", protocol.vms().size(), "count");
        print("naive", protocol.lastValue());
        rates.forEach(rate -> print("vmwpd." + rate, protocol.vmwpd(rate)));
    }

    private static void print(String name, PaperProtocol.Errors errors) {
        Figures.print(name + ".nrmse", errors.nrmse(), "ratio");
        Figures.print(name + ".nmae", errors.nmae(), "ratio");
    }
}
