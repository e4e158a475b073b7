# The release of the npm package that this one belongs to, and the version of their messages.
VERSION = "0.5.0"
PROTOCOL = 5
# The version of what a served file and any command say to each other.
SERVED_FORMAT = 2
