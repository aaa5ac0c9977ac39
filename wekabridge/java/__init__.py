"""The JVM process: start-up, threads, bulk transfer and exceptions."""
