"""The version number, which the build reads too."""

VERSION = "0.2.0"
