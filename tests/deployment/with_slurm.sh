#!/usr/bin/env bash
# Usage: unshare --net --mount with_slurm.sh FOLDER COMMAND...
# Runs the command beside a one-node Slurm that lives in FOLDER and sees only loopback.
set -euo pipefail
folder=$1
shift
host=$(hostname -s)

ip link set lo up
ip address add 127.0.0.2/8 dev lo # name lookup fails without a second address
mkdir -m 755 "$folder"/{etc,state,spool,munge}
cat >"$folder/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$folder/munge/socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$folder/jobs.txt
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
PartitionName=chosen Nodes=ALL State=UP
CONF
mount --bind "$folder/etc" /etc/slurm # the executor drops SLURM_CONF

wait_until() {
    for _ in {1..150}; do
        eval "$1" && return
        sleep 0.2
    done
    echo "Timed out: $1" >&2
    return 1
}

stop() {
    scancel --user root || true
    wait_until '[ -z "$(squeue --noheader)" ]' || true
    kill $(jobs -p)
    wait
}

mungekey --create --keyfile "$folder/munge/key"
trap stop EXIT
munged --foreground --force --key-file "$folder/munge/key" --socket "$folder/munge/socket" \
    --pid-file "$folder/munge/pid" --seed-file "$folder/munge/seed" &>"$folder/munged.log" &
wait_until "[ -S '$folder/munge/socket' ]"
slurmctld -D &>"$folder/slurmctld.log" &
slurmd -D &>"$folder/slurmd.log" &
wait_until 'sinfo --noheader --format %T 2>/dev/null | grep -qx idle'
"$@"
