package loadcast.job;

import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.FormatOptions;
import loadcast.connectors.kafka.BrokerOptions;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.KafkaOptions;
import loadcast.core.Settings;
import loadcast.core.SettingsOptions;
import picocli.CommandLine.Mixin;

/** All the options that describe a job against the user's Kafka, in this process or on a cluster. */
public final class PlanOptions {
    @Mixin
    private BrokerOptions brokerOptions = new BrokerOptions();

    @Mixin
    private SettingsOptions settingsOptions = new SettingsOptions();

    @Mixin
    private KafkaOptions kafkaOptions = new KafkaOptions();

    @Mixin
    private FormatOptions formatOptions = new FormatOptions();

    @Mixin
    private JobOptions jobOptions = new JobOptions();

    public BrokerOptions brokerOptions() {
        return brokerOptions;
    }

    /** Refuses all that is wrong before Kafka is asked. */
    public ForecastJob plan(ForecastJob.Ending ending) {
        settingsOptions.checkForFleet();
        Settings settings = settingsOptions.settings();
        jobOptions.check();
        Decoding decoding = formatOptions.decodingOfMessages(settings.metrics());
        ForecastJob.check(settings, kafkaOptions.topics());
        return new ForecastJob(
                settings, new KafkaConnectors(brokerOptions.brokers(), kafkaOptions, decoding), jobOptions, ending);
    }
}
