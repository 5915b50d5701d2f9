package loadcast.app.report;

import java.io.IOException;
import java.io.Writer;

/** One file of the report. */
interface ReportFile {
    String name();

    /** How the file always starts, in ASCII. That tells an earlier report from a user's file of the same name. */
    String signature();

    void write(Report report, Writer out) throws IOException;
}
