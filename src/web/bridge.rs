//! How `core` calls `engine`. The modules share no memory, so each call and each answer crosses as JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::Edit;

#[derive(Serialize, Deserialize)]
enum Call<'a> {
    /// Answers with an id for the two calls below.
    Compile {
        schema: Cow<'a, Value>,
    },
    Validate {
        schema_id: u32,
        value: Cow<'a, Value>,
    },
    Release {
        schema_id: u32,
    },
    Parse {
        text: Cow<'a, str>,
    },
    Patch {
        text: Cow<'a, str>,
        edits: Cow<'a, [Edit]>,
    },
}

#[cfg(feature = "core")]
pub mod client {
    use serde::de::DeserializeOwned;
    use wasm_bindgen::prelude::*;

    use super::{Call, Cow, Edit, Value};
    use crate::engine::{Crashed, Engine, Parsed, PatchError, SchemaError, TextError, Validator, Violation};

    #[wasm_bindgen]
    extern "C" {
        /// An object with the `answer` that `engine` exports.
        #[derive(Clone)]
        pub type RemoteEngine;

        #[wasm_bindgen(method, catch)]
        fn answer(this: &RemoteEngine, call: &[u8]) -> Result<Vec<u8>, JsValue>;
    }

    impl RemoteEngine {
        fn send<T: DeserializeOwned>(&self, call: &Call) -> Result<T, Crashed> {
            let call = serde_json::to_vec(call).map_err(|_| Crashed)?;
            serde_json::from_slice(&self.answer(&call).map_err(|_| Crashed)?).map_err(|_| Crashed)
        }
    }

    /// A compiled schema in the other module.
    struct RemoteSchema {
        engine: RemoteEngine,
        id: u32,
    }

    impl RemoteSchema {
        fn validate(&self, value: &Value) -> Result<Vec<Violation>, Crashed> {
            self.engine.send(&Call::Validate { schema_id: self.id, value: Cow::Borrowed(value) })?
        }
    }

    impl Drop for RemoteSchema {
        fn drop(&mut self) {
            self.engine.send::<()>(&Call::Release { schema_id: self.id }).ok();
        }
    }

    impl Engine for RemoteEngine {
        fn compile(&self, schema: &Value) -> Result<Validator, SchemaError> {
            let id = self.send::<Result<u32, SchemaError>>(&Call::Compile { schema: Cow::Borrowed(schema) })??;
            let schema = RemoteSchema { engine: self.clone(), id };
            Ok(Box::new(move |value| schema.validate(value)))
        }

        fn parse(&self, text: &str) -> Result<Parsed, TextError> {
            self.send(&Call::Parse { text: text.into() })?
        }

        fn patch(&self, text: &str, edits: &[Edit]) -> Result<String, PatchError> {
            self.send(&Call::Patch { text: text.into(), edits: edits.into() })?
        }
    }
}

#[cfg(feature = "engine")]
mod server {
    use std::cell::{Cell, RefCell};
    use std::collections::BTreeMap;

    use serde_json::{from_slice, to_vec};
    use wasm_bindgen::prelude::*;

    use super::Call;
    use crate::engine::{Crashed, Engine, Local, Validator};

    thread_local! {
        static SCHEMAS: RefCell<BTreeMap<u32, Validator>> = RefCell::default();
        static LAST_ID: Cell<u32> = const { Cell::new(0) };
    }

    fn keep(validator: Validator) -> u32 {
        let id = LAST_ID.get() + 1;
        LAST_ID.set(id);
        SCHEMAS.with_borrow_mut(|schemas| schemas.insert(id, validator));
        id
    }

    /// The only export of the `engine` module.
    #[wasm_bindgen]
    pub fn answer(call: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(match from_slice(call)? {
            Call::Compile { schema } => to_vec(&Local.compile(&schema).map(keep)),
            Call::Validate { schema_id, value } => {
                to_vec(&SCHEMAS.with_borrow(|schemas| schemas.get(&schema_id).ok_or(Crashed)?(&value)))
            }
            Call::Release { schema_id } => {
                SCHEMAS.with_borrow_mut(|schemas| schemas.remove(&schema_id));
                to_vec(&())
            }
            Call::Parse { text } => to_vec(&Local.parse(&text)),
            Call::Patch { text, edits } => to_vec(&Local.patch(&text, &edits)),
        }?)
    }
}
