package loadcast.connectors.format;

/** Reads Telegraf's line protocol. A bad line does not cost the others of its message. */
final class LineProtocolDecoder {
    private final TelegrafMetrics metrics;
    private final Words measurements;
    private final Words fields;
    private final Line line = new Line();

    LineProtocolDecoder(TelegrafMetrics metrics) {
        this.metrics = metrics;
        measurements = new Words(metrics.measurements());
        fields = new Words(metrics.wantedFields());
    }

    void decode(byte[] message, Findings out) {
        line.reset(message);
        while (line.findLine()) {
            try {
                readMetric(out);
            } catch (BadMessageException cause) {
                out.fault(cause);
                line.skipRest();
            }
        }
    }

    private void readMetric(Findings out) throws BadMessageException {
        int start = line.position();
        line.name();
        String measurement = line.oneOf(measurements);
        readTags(measurement != null);
        line.expect(' ');
        if (measurement == null || !metrics.isOfUse(measurement)) {
            readFields(false, 0);
            return;
        }
        int fieldsStart = line.position();
        metrics.fields.clear();
        long time = readFields(true, out.recordTime);
        // Under influx_max_line_bytes a metric's fields go on in further lines, which may part iowait from idle.
        for (int end = line.position(); line.takeRepeatOf(start, fieldsStart); end = line.position()) {
            int more = line.position();
            if (!hasTime(time, out.recordTime)) {
                line.moveTo(end);
                break;
            }
            line.moveTo(more);
            readFields(true, time);
        }
        metrics.emit(measurement, time, out);
    }

    private boolean hasTime(long time, long recordTime) {
        try {
            return readFields(false, recordTime) == time;
        } catch (BadMessageException reportedInItsTurn) {
            return false;
        }
    }

    private void readTags(boolean keep) throws BadMessageException {
        metrics.tags.clear();
        while (line.take(',')) {
            line.key();
            String key = keep ? line.text() : null;
            line.expect('=');
            line.name();
            if (key != null) {
                metrics.tags.put(key, line.text());
            }
        }
    }

    /** Reads to the end of the line, and returns its time. */
    private long readFields(boolean keep, long recordTime) throws BadMessageException {
        do {
            line.key();
            String field = keep ? line.oneOf(fields) : null;
            line.expect('=');
            line.value();
            if (field != null) {
                metrics.fields.putIfAbsent(field, line.number());
            }
        } while (line.take(','));
        return line.time(recordTime);
    }
}
