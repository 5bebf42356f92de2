//! The machine that a run was made on.

use std::env::consts;

use xdoku_base::threads::Threads;

#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub cpu: String,
    /// The hardware threads that this process may use.
    pub cores: usize,
    pub os: &'static str,
    pub architecture: &'static str,
}

impl Machine {
    pub fn this() -> Self {
        Self {
            cpu: cpu_name(),
            cores: Threads::default().count(),
            os: consts::OS,
            architecture: consts::ARCH,
        }
    }
}

fn cpu_name() -> String {
    let linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
    };
    let apple = || {
        let output =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    linux()
        .or_else(apple)
        .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
        .unwrap_or_else(|| consts::ARCH.into())
}
