"""What classifiers and summarizers share: finding, loading and running an encoder."""
