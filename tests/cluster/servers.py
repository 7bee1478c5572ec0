"""A real sshd and a real Slurm, within the namespaces that scripts/test-cluster makes."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

BUILD = Path(os.environ["TIAOJIA_BUILD"])
MOCK = BUILD / "test-bin/mock-engine"
NODES = ["node1", "node2"]


def call(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_until(holds: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"it did not happen within {seconds} s")
        time.sleep(0.05)


def installed(name: str) -> str:
    path = shutil.which(name)
    assert path is not None, f"{name} is missing"
    return path


class Servers:
    """They keep their files in one folder, and end with the namespaces."""

    def __init__(self, folder: Path) -> None:
        assert os.getppid() == 1, "run this through scripts/test-cluster"
        self.folder = folder
        self.running: list[subprocess.Popen[bytes]] = []
        self.home = folder / "home"
        (self.home / ".ssh").mkdir(parents=True)
        os.environ["HOME"] = str(self.home)
        call("hostname", "head")
        call("ip", "link", "set", "lo", "up")
        # Without a second address, the C library resolves no name for Slurm.
        call("ip", "addr", "add", "127.0.0.2/8", "dev", "lo")
        self.replace("/etc/hosts", "127.0.0.1 localhost head\n")
        self.replace("/etc/passwd", f"tester:*:0:0::{self.home}:/bin/bash\n"
                                    "sshd:*:65534:65534::/run/sshd:/bin/false\n"
                                    "nobody:*:65534:65534::/:/bin/false\n")
        call("mount", "-t", "tmpfs", "-o", "mode=755", "none", "/run")
        Path("/run/sshd").mkdir()
        for key in (folder / "host_key", self.home / ".ssh/id_ed25519"):
            call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
        shutil.copy(self.home / ".ssh/id_ed25519.pub", self.home / ".ssh/authorized_keys")
        host_key = (folder / "host_key.pub").read_text()
        (self.home / ".ssh/known_hosts").write_text(f"* {host_key}")

    def replace(self, system_file: str, text: str) -> None:
        own = self.folder / Path(system_file).name
        own.write_text(text)
        call("mount", "--bind", own, system_file)

    def start(self, log: str, *command: str | Path) -> Path:
        path = self.folder / f"{log}.log"
        with path.open("w") as output:
            self.running.append(subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output,
                                                 stderr=output, cwd="/"))
        return path

    def start_sshd(self, name: str, address: str, wrapper: Sequence[str | Path]) -> None:
        """The wrapper's words come before the server's, and choose what it can see."""
        config = self.folder / f"{name}.sshd_config"
        config.write_text(f"ListenAddress {address}\nHostKey {self.folder}/host_key\n"
                          "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\n"
                          f"SetEnv PATH={BUILD}/bin:/usr/bin:/bin "
                          f"XDG_CACHE_HOME={self.folder}/cache-{name}\n")
        with (self.home / ".ssh/config").open("a") as client:
            client.write(f"Host {name}\n  HostName {address}\n")
        log = self.start(name, *wrapper, installed("sshd"), "-D", "-e", "-f", config)
        wait_until(lambda: "Server listening" in log.read_text())

    def start_slurm(self) -> None:
        folder = self.folder / "slurm"
        folder.mkdir()
        call("mungekey", "--create", f"--keyfile={folder}/key")
        self.start("munged", "munged", "--foreground", "--force", f"--key-file={folder}/key",
                   f"--socket={folder}/socket", f"--pid-file={folder}/munged.pid",
                   f"--seed-file={folder}/seed")
        wait_until((folder / "socket").exists)
        nodes = "".join(f"NodeName={node} NodeHostname=head NodeAddr=127.0.0.1 Port={7001 + index} "
                        "CPUs=2\n" for index, node in enumerate(NODES))
        (folder / "slurm.conf").write_text(f"""ClusterName=test
SlurmctldHost=head(127.0.0.1)
SlurmUser=tester
SlurmdUser=tester
AuthInfo=socket={folder}/socket
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/%n.pid
SlurmdSpoolDir={folder}/%n
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
{nodes}PartitionName=all Nodes=ALL Default=YES
""")
        os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
        log = self.start("slurmctld", "slurmctld-wlm", "-D")
        wait_until(lambda: "Running as primary" in log.read_text())
        for node in NODES:
            self.start(node, "slurmd-wlm", "-D", "-N", node, "-d", installed("slurmstepd-wlm"))
        wait_until(lambda: call("sinfo", "-hN", "-o", "%t").split() == ["idle"] * len(NODES))

    def stop(self) -> None:
        for server in self.running:
            server.kill()
            server.wait()
