//! The methods of a builder.

/// Each takes the builder, which it calls by the name between the bars, changes it, and gives it back.
macro_rules! setters {
    (|$own:ident| $($(#[$doc:meta])+ $name:ident($($value:ident: $type:ty),*) => $change:expr;)+) => {$(
        $(#[$doc])+
        pub fn $name(self, $($value: $type),*) -> Self {
            let mut $own = self;
            $change;
            $own
        }
    )+};
}
pub(crate) use setters;
