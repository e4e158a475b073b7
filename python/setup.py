"""pip builds in the package's own folder, which may belong to root. This sends the build's files elsewhere."""

import tempfile

from setuptools import setup

with tempfile.TemporaryDirectory() as scratch:
    setup(options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}})
