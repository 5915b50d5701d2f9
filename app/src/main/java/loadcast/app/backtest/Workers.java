package loadcast.app.backtest;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Shares tasks among threads that each keep state of their own. */
final class Workers {
    interface Worker<T> {
        void run(T task);
    }

    private Workers() {}

    /** Returns the workers once all have stopped. After a failure, none takes a further task. */
    static <T, W extends Worker<T>> List<W> run(int threads, List<T> tasks, Supplier<W> newWorker) {
        AtomicInteger next = new AtomicInteger();
        Supplier<W> work = () -> {
            try {
                W worker = newWorker.get();
                for (int task = next.getAndIncrement(); task < tasks.size(); task = next.getAndIncrement()) {
                    worker.run(tasks.get(task));
                }
                return worker;
            } finally {
                next.set(tasks.size());
            }
        };
        List<CompletableFuture<W>> running = Stream.generate(
                        () -> CompletableFuture.supplyAsync(work, body -> new Thread(body, "backtest").start()))
                .limit(Math.min(threads, tasks.size()))
                .toList();
        CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)).join();
        return running.stream().map(CompletableFuture::join).toList();
    }
}
