//! nginx, tuned to serve one file as fast as it can.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::service::agent;

pub(crate) const PATH: &str = "/map.json";

pub(crate) struct Nginx {
    pub(crate) url: String,
    child: Child,
    _folder: TempDir,
}

impl Nginx {
    pub(crate) fn serving(body: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        // Its workers may run as another user.
        fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
        fs::write(folder.path().join(&PATH[1..]), body)?;
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let config = format!(
            "daemon off; pid nginx.pid; worker_processes auto; events {{}}
             http {{
                 access_log off; keepalive_requests 100000000; open_file_cache max=10;
                 client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
                 uwsgi_temp_path temp; scgi_temp_path temp;
                 server {{ listen {address} reuseport; root .; default_type application/json; }}
             }}"
        );
        fs::write(folder.path().join("nginx.conf"), config)?;
        let mut command = Command::new("nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]);
        let child = command.arg(folder.path()).spawn();
        let nginx = Self {
            url: format!("http://{address}"),
            child: child.context("cannot run nginx: install it, and put it on the PATH")?,
            _folder: folder,
        };
        for _ in 0..100 {
            thread::sleep(Duration::from_millis(50));
            if let Ok(reply) = agent().get(format!("{}{PATH}", nginx.url)).call()
                && reply.into_body().read_to_string()? == body
            {
                return Ok(nginx);
            }
        }
        bail!("nginx does not serve the file")
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // SIGKILL would leave its workers running. These fail only if it has ended already.
        let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
        let _ = self.child.wait();
    }
}
