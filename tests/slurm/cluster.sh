# shellcheck shell=bash
# A Slurm cluster of two one-CPU nodes, whose daemons, keys and state live in the current folder.
# Run it in a network namespace: the daemons listen on every interface that they can see.

# Jobs in the partition "urgent" pre-empt those in "batch", which go back into the queue.
print_slurm_conf() {
    cat <<EOF
ClusterName=nqueens
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$PWD/$1.socket,cred_expire=5
DebugFlags=NO_CONF_HASH
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/%n.log
TmpFS=$PWD/tmp-%n
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=100
SchedulerParameters=sched_interval=1,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
NodeName=node[1-2] NodeAddr=127.0.0.1,127.0.0.1 Port=[6821-6822] CPUs=1 RealMemory=2048
PartitionName=batch Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=2 PreemptMode=OFF
EOF
}

nodes_are_idle() {
    [[ $(sinfo --noheader --partition=batch --format='%D %t') == '2 idle' ]]
}

# Each host needs a munged of its own, since one refuses to decode the same credential twice.
prepare_host() {
    print_slurm_conf "$1" >"$1.conf"
    munged --foreground --socket="$PWD/$1.socket" --key-file="$PWD/munge.key" \
        --pid-file="$PWD/munged-$1.pid" --seed-file="$PWD/$1.seed" >"munged-$1.log" 2>&1 &
    await test -S "$1.socket"
}

start_cluster() {
    local node
    mungekey --create --keyfile=munge.key
    mkdir state
    prepare_host controller
    export SLURM_CONF=$PWD/controller.conf
    slurmctld -D >/dev/null 2>&1 &
    for node in node1 node2; do
        mkdir "spool-$node" "tmp-$node"
        prepare_host $node
        SLURM_CONF=$PWD/$node.conf slurmd -D -N $node >/dev/null 2>&1 &
    done
    await nodes_are_idle
}
