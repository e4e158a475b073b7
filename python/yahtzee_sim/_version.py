# The release of the npm package that this one belongs to, and the version of their messages.
VERSION = "0.3.0"
PROTOCOL = 1
