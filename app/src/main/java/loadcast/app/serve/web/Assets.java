package loadcast.app.serve.web;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;

/** The dashboard's files, from the class path. They hold no data, and so need no token. */
final class Assets {
    private static final String OWN = "/loadcast/app/serve/dashboard/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Map<String, String> FROM_LIBRARIES =
            Map.of("uplot.js", UPLOT + "uPlot.esm.js", "uplot.css", UPLOT + "uPlot.min.css");

    private Assets() {}

    static void send(Context request, String name) {
        InputStream file = name.matches("[a-z-]+\\.(html|js|css|svg)")
                ? Assets.class.getResourceAsStream(FROM_LIBRARIES.getOrDefault(name, OWN + name))
                : null;
        if (file == null) {
            throw new NotFoundResponse();
        }
        String type = ContentType.mimeTypeByExtension(name.substring(name.indexOf('.') + 1));
        request.contentType(Objects.requireNonNull(type) + "; charset=utf-8").result(file);
    }
}
