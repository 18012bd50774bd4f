# shellcheck shell=sh
# How both launchers, a checkout's and an archive's, start the JVM.

# start_inquest ANALYZER_FOLDER AGENT_JAR DEMO_FOLDER ARGUMENT...
start_inquest() {
  inquest_home=$1 inquest_agent=$2 inquest_demo=$3
  shift 3
  inquest_java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  if ! command -v "$inquest_java" >/dev/null; then
    echo "inquest: $inquest_java not found; install Java 17 or later, or correct JAVA_HOME" >&2
    exit 2
  fi

  # In the C locale a JVM cannot name a file that is not ASCII. A started command gets the old value.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export INQUEST_LC_ALL="${LC_ALL:-}" LC_ALL=C.UTF-8 ;;
  esac

  # The optimising compiler pays off only on many files.
  case ${1:-} in
    triage | compare | abi) inquest_tier=4 ;;
    *) inquest_tier=1 ;;
  esac

  set -- -Dinquest.agent="$inquest_agent" -Dinquest.demo="$inquest_demo" \
    -jar "$inquest_home/inquest-cli.jar" "$@"
  if [ -f "$inquest_home/classes.jsa" ]; then
    set -- -XX:SharedArchiveFile="$inquest_home/classes.jsa" "$@"
  fi
  set -f
  # shellcheck disable=SC2086 # INQUEST_OPTS is a list of words.
  exec "$inquest_java" -XX:+UseSerialGC -XX:TieredStopAtLevel="$inquest_tier" -XX:-UsePerfData \
    -Xlog:disable ${INQUEST_OPTS:-} "$@"
}
