# shellcheck shell=bash
# How a module is built in a checkout, and how a JVM is started. The caller sets $root, and $subcommand.
: "${root:?}"

fail() {
  echo "$1" >&2
  exit 1
}

is_stale() {
  local stamp=$root/$1/target/launch/built
  # The class path holds absolute paths, so a checkout that has moved is stale too.
  [[ ! -f $stamp || $(<"$stamp") != "$root" ]] ||
    [[ -n $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" -print 2>/dev/null) ]]
}

# build MODULE
build() {
  is_stale "$1" || return 0
  command -v mvn >/dev/null || fail "Maven is needed to build loadcast. Install Maven 3.8 or newer, so that mvn is on the PATH."
  local out=$root/$1/target/launch
  mkdir -p "$out" 2>/dev/null || true
  # Another launcher may be building. Its lock is a link to its process id, so a dead one's is easy to tell.
  local lock=$out/lock holder waited=''
  [[ -w $out ]] || fail "Cannot build in $root. Make it writable, or copy it."
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || continue
    if [[ $holder == "$$" ]] || ! kill -0 "$holder" 2>/dev/null; then
      rm -f "$lock"
    else
      [[ $waited ]] || echo "Waiting for the build of process $holder. If there is none, delete $lock." >&2
      waited=yes
      sleep 1
    fi
  done
  if is_stale "$1"; then
    echo "Building loadcast. The first time, this downloads its libraries." >&2
    echo "$root" >"$out/started"
    (cd "$root" && mvn --batch-mode --quiet -Dquick -Dlauncher -Dmaven.test.skip -pl "$1" --also-make package) >"$out/build.log" 2>&1 </dev/null || {
      rm -f "$lock"
      cat "$out/build.log" >&2
      fail "The build failed, as shown above. It needs a JDK 17 or newer and access to Maven's repository."
    }
    mv "$out/started" "$out/built"
  fi
  rm -f "$lock"
}

# launch MODULE CLASS ARGUMENT...
launch() {
  local jars=("$root/$1/target/loadcast-$1-"*.jar)
  start_java "${jars[0]}:$(<"$root/$1/target/classpath")" "${@:2}"
}

# start_java CLASS_PATH CLASS ARGUMENT...
start_java() {
  local java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  command -v "$java" >/dev/null || fail "Java was not found. Install a JDK 17 or newer, or set JAVA_HOME."
  local extra
  read -ra extra <<<"${LOADCAST_OPTS:-}"
  [[ -t 2 ]] && extra+=(-Dloadcast.terminal=true)
  local collector=(-XX:+UseParallelGC -XX:MinHeapFreeRatio=70)
  case ${subcommand:-} in
  # The job and its benchmarks. A full collection would hold up every forecast for over half a second.
  run | demo | pipeline | scale) collector=(-XX:+UseG1GC -XX:MaxGCPauseMillis=50) ;;
  # It is short, and the JIT would spend a second on loops that run no faster for it.
  backtest) extra=(-XX:LoopUnrollLimit=0 -XX:-RangeCheckElimination -XX:-LoopUnswitching ${extra[@]+"${extra[@]}"}) ;;
  esac
  [[ ${LOADCAST_OPTS:-} =~ \+Use[A-Za-z0-9]+GC ]] || extra=("${collector[@]}" ${extra[@]+"${extra[@]}"})
  # The JVM would log to standard output, among the records. Less inlining halves the JIT's time in a short run.
  exec "$java" --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED \
    --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED \
    -Xlog:disable -Xlog:all=error:stderr \
    -Dsun.misc.unsafe.memory.access=allow -XX:MaxRAMPercentage=50 -XX:MaxNewSize=512m \
    -XX:InitialRAMPercentage=10 -XX:MetaspaceSize=192m \
    -XX:InlineSmallCode=1000 -XX:FreqInlineSize=150 ${extra[@]+"${extra[@]}"} \
    -cp "$1" "${@:2}" 2> >(without_incubator_warning >&2)
}

# The JVM opens with a warning about the Vector API, which no flag turns off.
without_incubator_warning() {
  trap '' INT TERM
  local first
  IFS= read -r first || [[ -n $first ]] || return 0
  [[ $first == 'WARNING: Using incubator modules'* ]] || echo "$first"
  exec cat
}
