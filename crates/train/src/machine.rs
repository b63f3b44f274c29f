//! The memory that this process may use, and the CPU time that it has used.

use std::time::Duration;

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The machine's memory in bytes, or less if a container or a service manager limits this process.
pub fn memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = this_process(&mut system).and_then(Process::cgroup_limits);
    let limits = own.into_iter().chain(system.cgroup_limits()).map(|limits| limits.total_memory);
    limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// The CPU time of this process so far, summed over its threads.
pub fn processor_time() -> Option<Duration> {
    let mut system = System::new().ok()?;
    Some(Duration::from_millis(this_process(&mut system)?.accumulated_cpu_time()))
}

fn this_process(system: &mut System) -> Option<&Process> {
    let id = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
    system.process(id)
}
