package loadcast.replay.trace;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.replay.trace.Partition.Sorted;
import loadcast.replay.trace.SkippedRows.Example;
import loadcast.replay.trace.SkippedRows.Reason;
import org.jspecify.annotations.Nullable;

/** Reads sources on all cores into a {@link Trace}: an external sort by machine and time. */
public final class TraceLoader {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final long LONGEST_OFFSET = Duration.ofDays(1_000).toMillis();
    static final long HEAP_BYTES =
            Math.min(Math.max(64, 8L * THREADS) << 20, Runtime.getRuntime().maxMemory() / 4);

    private final List<? extends Source> sources;
    private final Selection selection;
    private final ReadProgress progress;
    private final Catalog catalog;
    private final Spool spool;
    private final List<Partition> partitions;
    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
    private final int batchCapacity;
    private final long threadBytes;
    private final long bytesTotal;
    private final SkipTally skipped = new SkipTally();
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final LongSummaryStatistics offeredTimes = new LongSummaryStatistics();
    private final List<@Nullable Duration> declaredSteps = new ArrayList<>();
    private long bytesDone;
    private volatile boolean calledOff;

    /** Half of {@code heapBytes} goes to samples being sorted, and half to those that need not go to disk. */
    TraceLoader(List<? extends Source> sources, Selection selection, ReadProgress progress, long heapBytes) {
        this.sources = sources;
        this.selection = selection;
        this.progress = progress;
        catalog = new Catalog(selection);
        spool = new Spool(heapBytes / 2);
        partitions = Stream.generate(() -> new Partition(spool)).limit(THREADS).toList();
        threadBytes = heapBytes / 2 / THREADS;
        batchCapacity = (int) Math.min(Batch.MAX_CAPACITY, 1 + threadBytes / Batch.BYTES_PER_SAMPLE);
        bytesTotal = sources.stream().mapToLong(Source::bytes).sum();
    }

    public static Trace load(List<? extends Source> sources, Selection selection, ReadProgress progress) {
        return new TraceLoader(sources, selection, progress, HEAP_BYTES).load();
    }

    Trace load() {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        boolean loaded = false;
        try {
            inOrder(pool, sources.size(), this::read, this::collect);
            refuseIfMostlyForeign();
            catalog.checkSelection();
            if (times.getCount() == 0) {
                throw nothingRead();
            }
            refuseDurationAmongDates();
            batches.clear();
            List<Machine> machines = catalog.machines();
            List<Sorted> sorted = new ArrayList<>();
            inOrder(pool, THREADS, i -> partitions.get(i).merge(machines::get, threadBytes), sorted::addAll);
            sorted.sort(Comparator.comparing(Sorted::machine));
            List<Run> runs = sorted.stream().map(Sorted::run).toList();
            Duration step = declaredSteps.stream().distinct().count() == 1 ? declaredSteps.get(0) : null;
            List<String> names = sorted.stream().map(Sorted::machine).toList();
            loaded = true;
            return new StoredTrace(spool, names, runs, catalog.kinds(), times, step, skipped.result());
        } finally {
            calledOff = true;
            pool.shutdownNow();
            if (!loaded) {
                spool.close();
            }
        }
    }

    private Intake.Summary read(int source) {
        Batch batch = Objects.requireNonNullElseGet(batches.poll(), () -> new Batch(spool, partitions, batchCapacity));
        batch.begin(source);
        Intake intake = new Intake(catalog, selection, batch, this::advance);
        sources.get(source).readInto(intake);
        Intake.Summary summary = intake.finish();
        batches.add(batch);
        return summary;
    }

    private synchronized void advance(long bytes) {
        if (calledOff) {
            throw new CancellationException();
        }
        bytesDone += bytes;
        progress.update(bytesDone, Math.max(bytesDone, bytesTotal));
    }

    private void collect(Intake.Summary source) {
        skipped.addAll(source.skipped());
        if (source.firstTime() <= source.lastTime()) {
            times.accept(source.firstTime());
            times.accept(source.lastTime());
            declaredSteps.add(source.step());
        }
        if (source.firstOffered() <= source.lastOffered()) {
            offeredTimes.accept(source.firstOffered());
            offeredTimes.accept(source.lastOffered());
        }
    }

    private void refuseIfMostlyForeign() {
        SkippedRows all = skipped.result();
        long foreign = all.byReason().getOrDefault(Reason.NOT_A_TRACE, 0L);
        for (Example example : all.examples()) {
            if (example.reason() == Reason.NOT_A_TRACE && 2 * foreign > sources.size()) {
                throw new UsageException("Cannot read "
                        + (sources.size() == 1 ? "" : foreign + " of " + sources.size() + " files, such as ") + example
                        + ".");
            }
        }
    }

    /** Whoever gives --from 2h for a trace with dates means its last two hours, and would get all of it. */
    private void refuseDurationAmongDates() {
        if (selection.from() > 0 && selection.from() < LONGEST_OFFSET && times.getMin() > 10 * LONGEST_OFFSET) {
            throw new UsageException("A duration in --from counts from 1970, and the trace runs from "
                    + Instant.ofEpochMilli(times.getMin()) + " to " + Instant.ofEpochMilli(times.getMax())
                    + ". Give a date.");
        }
    }

    private UsageException nothingRead() {
        if (offeredTimes.getCount() > 0
                && (offeredTimes.getMin() < selection.from() || offeredTimes.getMax() >= selection.to())) {
            return new UsageException("Nothing lies between --from and --to. The trace runs from "
                    + Instant.ofEpochMilli(offeredTimes.getMin()) + " to "
                    + Instant.ofEpochMilli(offeredTimes.getMax()) + ".");
        }
        return new UsageException(skipped.result().examples().stream()
                .findFirst()
                .map(example -> "The trace has no usable reading. " + example + ".")
                .orElse("The trace has no readings. Give files that have rows of times and values."));
    }

    /** Results, and the first failure, come in the order of the tasks, whichever thread is faster. */
    private static <T> void inOrder(ExecutorService pool, int tasks, IntFunction<T> task, Consumer<T> to) {
        List<Future<T>> results = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            int index = i;
            results.add(pool.submit(() -> task.apply(index)));
        }
        try {
            for (Future<T> result : results) {
                to.accept(result.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FailureException("Reading the trace was interrupted.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
