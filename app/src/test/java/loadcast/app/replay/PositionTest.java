package loadcast.app.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import loadcast.app.TestKafka;
import loadcast.app.kafka.StrictKafka;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PositionTest {
    @RegisterExtension
    final TestKafka kafka = new TestKafka(StrictKafka::shared);

    @Test
    void theDocumentedAclsLetAFollowerKeepItsPosition() throws Exception {
        StrictKafka broker = StrictKafka.get();
        String topic = kafka.topic("input");
        broker.grant("follower", AclOperation.READ, ResourceType.TOPIC, topic);
        try (Position position = new Position(broker.as("follower"), topic, "one")) {
            assertThatThrownBy(position::read).hasMessageContainingAll("loadcast-follow-", "Grant Read");
        }
        broker.grant("follower", AclOperation.READ, ResourceType.GROUP, "loadcast-follow-");
        try (Position position = new Position(broker.as("follower"), topic, "one")) {
            position.save(1_000);
            assertThat(position.read()).hasValue(1_000);
        }
    }
}
