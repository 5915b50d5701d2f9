package loadcast.bench.vmwpd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import loadcast.core.RealTraces;
import org.junit.jupiter.api.Test;

class PaperProtocolTest {
    /** The references come from an independent implementation in PyTorch, which drew other initial weights. */
    @Test
    void errorsOnBitbrainsAreWithinFivePercentOfPyTorchs() {
        PaperProtocol protocol = PaperProtocol.read(RealTraces.get("bitbrains/rnd-2013-9"));

        assertThat(protocol.vms()).hasSize(449);
        assertClose(protocol.lastValue(), 0.493, 0.362, 0.2);
        assertClose(protocol.vmwpd("1e-5"), 0.500, 0.422, 5);
        assertClose(protocol.vmwpd("1e-3"), 0.454, 0.371, 5);
    }

    private static void assertClose(PaperProtocol.Errors errors, double nrmse, double nmae, double percent) {
        assertThat(errors.nrmse()).isCloseTo(nrmse, withinPercentage(percent));
        assertThat(errors.nmae()).isCloseTo(nmae, withinPercentage(percent));
    }
}
