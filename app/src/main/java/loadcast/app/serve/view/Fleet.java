package loadcast.app.serve.view;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/** Every track, up to a limit of number and one of size. A machine's array is replaced and never changed, so readers take no lock. One thread writes. */
public final class Fleet {
    /** Room for every model on the job's 1,000 series. */
    private static final int MOST_TRACKS_OF_MACHINE = 16_000;
    /** Making room looks at every track, so it frees this share of them at once. */
    private static final int FREED_ONE_IN = 10;

    private static final long PAUSE_WHEN_FULL = Duration.ofSeconds(1).toNanos();
    private static final Track[] NONE = {};

    private final Map<String, Track[]> machines = new ConcurrentHashMap<>();
    private final int limit;
    private final long mostBytes;
    private final int history;
    private final Supplier<Freshness> freshness;
    private final AtomicInteger size = new AtomicInteger();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private long fullUntil = System.nanoTime();

    Fleet(ViewOptions options, long mostBytes, Supplier<Freshness> freshness) {
        limit = options.mostSeries();
        history = options.history();
        this.mostBytes = mostBytes;
        this.freshness = freshness;
    }

    void add(Output record, long writtenAt) {
        Track track = trackOf(record);
        if (track == null) {
            return;
        }
        long before = track.bytes(history);
        if (record instanceof Forecast forecast) {
            track.add(forecast, writtenAt, history);
        } else if (record instanceof Score score) {
            track.add(score, writtenAt);
        }
        bytes.addAndGet(track.bytes(history) - before);
    }

    /** Null if there is no room for another. */
    private @Nullable Track trackOf(Output record) {
        Track[] tracks = machines.getOrDefault(record.machine(), NONE);
        int place = placeOf(record, tracks);
        if (place < tracks.length && tracks[place].compareTo(record.metric(), record.model()) == 0) {
            return tracks[place];
        }
        if (tracks.length >= MOST_TRACKS_OF_MACHINE || (isFull() && !makeRoom())) {
            refused.incrementAndGet();
            return null;
        }
        // Making room may have dropped some of this machine's.
        List<Track> more = new ArrayList<>(Arrays.asList(machines.getOrDefault(record.machine(), NONE)));
        String machine = more.isEmpty() ? record.machine() : more.get(0).machine();
        Track wanted = new Track(machine, record.metric(), record.model());
        more.add(placeOf(record, more.toArray(NONE)), wanted);
        machines.put(machine, more.toArray(NONE));
        size.incrementAndGet();
        bytes.addAndGet(wanted.bytes(history));
        return wanted;
    }

    /** Of the first track that is not before the record's. */
    private static int placeOf(Output record, Track[] tracks) {
        int low = 0;
        for (int high = tracks.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (tracks[middle].compareTo(record.metric(), record.model()) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Drops the oldest of the stale tracks. A flood of new names never displaces a fresh one. */
    private boolean makeRoom() {
        if (System.nanoTime() - fullUntil < 0) {
            return false;
        }
        Freshness now = freshness.get();
        long[] times = machines.values().stream()
                .flatMap(Arrays::stream)
                .filter(track -> !now.isFresh(track))
                .mapToLong(Track::time)
                .sorted()
                .toArray();
        int wanted = Math.max(1, size() / FREED_ONE_IN);
        if (times.length < wanted) {
            fullUntil = System.nanoTime() + PAUSE_WHEN_FULL;
        }
        if (times.length > 0) {
            long latest = times[Math.min(wanted, times.length) - 1];
            remove(track -> !now.isFresh(track) && track.time() <= latest);
        }
        return !isFull();
    }

    /** Drops the stale tracks of which nothing has been written since this time of the wall clock. */
    void forget(long silentSince) {
        Freshness now = freshness.get();
        remove(track -> track.heard() < silentSince && !now.isFresh(track));
    }

    private void remove(Predicate<Track> unwanted) {
        machines.forEach((machine, tracks) -> {
            if (Arrays.stream(tracks).anyMatch(unwanted)) {
                Track[] kept = Arrays.stream(tracks).filter(unwanted.negate()).toArray(Track[]::new);
                machines.compute(machine, (name, old) -> kept.length == 0 ? null : kept);
                size.addAndGet(kept.length - tracks.length);
                Arrays.stream(tracks).filter(unwanted).forEach(track -> bytes.addAndGet(-track.bytes(history)));
            }
        });
    }

    /** By metric; none for a machine that is not known. */
    public List<Series> seriesOf(String machine) {
        List<Series> series = new ArrayList<>();
        split(machines.getOrDefault(machine, NONE), series::add);
        return series;
    }

    public void forEachSeries(Consumer<Series> to) {
        machines.values().forEach(tracks -> split(tracks, to));
    }

    private static void split(Track[] tracks, Consumer<Series> to) {
        for (int i = 0; i < tracks.length; ) {
            List<Track> models = new ArrayList<>(1);
            for (String metric = tracks[i].metric();
                    i < tracks.length && tracks[i].metric().equals(metric);
                    i++) {
                if (tracks[i].hasForecast()) {
                    models.add(tracks[i]);
                }
            }
            if (!models.isEmpty()) {
                to.accept(new Series(models));
            }
        }
    }

    public int size() {
        return size.get();
    }

    public int limit() {
        return limit;
    }

    public boolean isFull() {
        return size() >= limit || bytes.get() >= mostBytes;
    }

    /** The records that found no room. */
    public long refused() {
        return refused.get();
    }
}
