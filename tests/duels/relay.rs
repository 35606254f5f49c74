//! A network that can fail, between a game and the test's service.

use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use sokoban_testkit::Server;

pub(crate) struct Relay {
    pub(crate) url: String,
    /// The open connections, or `None` while the network is down.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Relay {
    pub(crate) fn to(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let address = server.url().trim_start_matches("http://").to_owned();
        let open = Arc::new(Mutex::new(Some(Vec::new())));
        let shared = open.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                if let Some(open) = &mut *shared.lock().unwrap() {
                    let far = TcpStream::connect(&address).unwrap();
                    for (from, to) in [(&near, &far), (&far, &near)] {
                        let (mut from, mut to) =
                            (from.try_clone().unwrap(), to.try_clone().unwrap());
                        thread::spawn(move || {
                            let _ = io::copy(&mut from, &mut to);
                            to.shutdown(Shutdown::Both)
                        });
                    }
                    open.push(near);
                }
            }
        });
        Self { url, open }
    }

    pub(crate) fn cut(&self) {
        for stream in self.open.lock().unwrap().take().unwrap() {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub(crate) fn mend(&self) {
        *self.open.lock().unwrap() = Some(Vec::new());
    }
}
