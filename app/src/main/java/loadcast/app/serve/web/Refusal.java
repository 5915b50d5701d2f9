package loadcast.app.serve.web;

import io.javalin.http.HttpStatus;
import loadcast.app.serve.view.Diagnosis;

/** Ends a request with a status and a reason. It is an ordinary answer, so it has no stack trace. */
@SuppressWarnings("serial")
final class Refusal extends RuntimeException {
    private final HttpStatus status;
    private final Diagnosis diagnosis;

    Refusal(HttpStatus status, Diagnosis diagnosis) {
        super(diagnosis.detail(), null, false, false);
        this.status = status;
        this.diagnosis = diagnosis;
    }

    Refusal(HttpStatus status, String reason, String detail) {
        this(status, new Diagnosis(reason, detail, null));
    }

    static Refusal badRequest(String detail) {
        return new Refusal(HttpStatus.BAD_REQUEST, "bad-request", detail);
    }

    HttpStatus status() {
        return status;
    }

    Diagnosis diagnosis() {
        return diagnosis;
    }
}
