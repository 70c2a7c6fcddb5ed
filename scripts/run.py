"""Open Phasekeeper, installing it first if need be. Arguments go to the `phasekeeper` command."""

import os
import subprocess
import sys

from environment import BIN, prepare

prepare("serve")
command = [str(BIN / "phasekeeper"), *sys.argv[1:]]
if os.name == "nt":  # where exec would hand the console back to the shell at once
    sys.exit(subprocess.run(command).returncode)
os.execv(command[0], command)
