/** The view over HTTP: the scaler, Prometheus, the JSON API and the dashboard. Start at {@link loadcast.app.serve.web.Web}. */
@NullMarked
package loadcast.app.serve.web;

import org.jspecify.annotations.NullMarked;
