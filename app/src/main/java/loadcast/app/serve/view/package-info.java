/** What the output topics say now. A track is one model of one series. One thread writes, and any number read. Start at {@link loadcast.app.serve.view.View}. */
@NullMarked
package loadcast.app.serve.view;

import org.jspecify.annotations.NullMarked;
