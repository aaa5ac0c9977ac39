"""The JVM's command-line options. docs/performance.md gives the reasons for the tuning."""

import os

from wekabridge.java import operating_system
from wekabridge.java.settings import JvmSettings

_YOUNG_GENERATION_BYTES_PER_CORE = 64 << 20
_MAX_TUNED_CORE_COUNT = 8
_DEFAULT_HEAP_PERCENT = 60


def _build_heap_options(heap_bytes: int | None) -> list[str]:
    if heap_bytes:
        options = [f"-Xmx{heap_bytes}"]
    else:
        options = [f"-XX:MaxRAMPercentage={_DEFAULT_HEAP_PERCENT}", "-XX:+UseCompressedOops"]
        heap_bytes = operating_system.get_memory_bytes() * _DEFAULT_HEAP_PERCENT // 100
    # By default the young generation grows to a third of the heap. A fixed size keeps peak memory low.
    young_bytes = _YOUNG_GENERATION_BYTES_PER_CORE * min(os.cpu_count() or 1, _MAX_TUNED_CORE_COUNT)
    if heap_bytes >= 6 * young_bytes:
        options += [f"-Xmn{young_bytes}", f"-Xms{2 * young_bytes}"]
    return options


def build_jvm_options(settings: JvmSettings, java_version: int) -> list[str]:
    """Return the options for a JVM of `java_version`, except those of the class archive."""
    options = [
        "-Xrs",  # leaves SIGINT to Python
        "-XX:-UsePerfData",  # would write to the temporary directory
        "-Xlog:disable",
        "-Djava.awt.headless=true",
        "--enable-native-access=ALL-UNNAMED",  # without it, Java 24 and newer warn about JPype's native library
        "-XX:+UseParallelGC",
        "-XX:MaxTenuringThreshold=1",  # rows are long-lived, so copying them between survivor spaces is wasted
        # A nearly full heap raises OutOfMemoryError immediately, instead of after minutes of garbage collection.
        "-XX:GCTimeLimit=80",
        "-XX:GCHeapFreeLimit=20",
        # Less inlining: with few cores, the JIT compiler competes with the folds for CPU time.
        "-XX:FreqInlineSize=100",
        "-XX:InlineSmallCode=1000",
        # Four times the default thresholds, so that the optimizing compiler skips code that only runs at the start.
        "-XX:Tier4InvocationThreshold=20000",
        "-XX:Tier4MinInvocationThreshold=2400",
        "-XX:Tier4CompileThreshold=60000",
        "-XX:Tier4BackEdgeThreshold=160000",
        *_build_heap_options(settings.heap),
    ]
    if settings.short_run:
        options.append("-XX:TieredStopAtLevel=1")
    if java_version >= 25:
        options.append("-XX:+UseCompactObjectHeaders")
    if operating_system.supports_huge_pages():
        options.append("-XX:+UseTransparentHugePages")
    return options
