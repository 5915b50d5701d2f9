package loadcast.app.serve.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GuardTest {
    private static final List<String> HOSTS = List.of("localhost", "serve", "other.test");

    @Test
    void aServerBeyondLoopbackAnswersToAnyNameUntilItIsGivenAList() {
        assertThat(HOSTS).allMatch(new Guard("", false, List.of())::answersTo);
        assertThat(HOSTS)
                .filteredOn(new Guard("", false, List.of("serve"))::answersTo)
                .containsExactly("localhost", "serve");
    }
}
