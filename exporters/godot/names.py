"""The names that GDScript keeps for itself, and names that avoid them."""

import re
from collections.abc import Container


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_KEYWORDS = _words("""
    INF NAN PI TAU and as assert await break breakpoint class class_name const continue elif else enum
    extends false for func if in is match namespace not null or pass preload return self signal static super
    trait true var void when while yield
""")
_TYPES = _words("""
    AABB Array Basis Callable Color Dictionary NodePath PackedByteArray PackedColorArray PackedFloat32Array
    PackedFloat64Array PackedInt32Array PackedInt64Array PackedStringArray PackedVector2Array
    PackedVector3Array PackedVector4Array Plane Projection Quaternion RID Rect2 Rect2i Signal String
    StringName Transform2D Transform3D Variant Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i bool float
    int
""")
_OBJECT_MEMBERS = _words("""
    add_user_signal call call_deferred callv can_translate_messages cancel_free connect disconnect
    emit_signal free get get_class get_incoming_connections get_indexed get_instance_id get_meta
    get_meta_list get_method_argument_count get_method_list get_property_list get_reference_count get_script
    get_signal_connection_list get_signal_list get_translation_domain has_connections has_meta has_method
    has_signal has_user_signal init_ref is_blocking_signals is_class is_connected is_queued_for_deletion new
    notification notify_property_list_changed property_can_revert property_get_revert property_list_changed
    reference remove_meta remove_user_signal script script_changed set set_block_signals set_deferred
    set_indexed set_message_translation set_meta set_script set_translation_domain to_string tr tr_n
    unreference
""")
_GLOBAL_FUNCTIONS = _words("""
    Color8 abs absf absi acos acosh angle_difference asin asinh assert atan atan2 atanh bezier_derivative
    bezier_interpolate bytes_to_var bytes_to_var_with_objects ceil ceilf ceili char clamp clampf clampi
    convert cos cosh cubic_interpolate cubic_interpolate_angle cubic_interpolate_angle_in_time
    cubic_interpolate_in_time db_to_linear deg_to_rad dict_to_inst ease error_string exp floor floorf floori
    fmod fposmod get_stack hash inst_to_dict instance_from_id inverse_lerp is_equal_approx is_finite is_inf
    is_instance_id_valid is_instance_of is_instance_valid is_nan is_same is_zero_approx len lerp lerp_angle
    lerpf linear_to_db load log max maxf maxi min minf mini move_toward nearest_po2 ord pingpong posmod pow
    print print_debug print_rich print_stack print_verbose printerr printraw prints printt push_error
    push_warning rad_to_deg rand_from_seed randf randf_range randfn randi randi_range randomize range remap
    rid_allocate_id rid_from_int64 rotate_toward round roundf roundi seed sign signf signi sin sinh
    smoothstep snapped snappedf snappedi sqrt step_decimals str str_to_var tan tanh type_convert type_exists
    type_string typeof var_to_bytes var_to_bytes_with_objects var_to_str weakref wrap wrapf wrapi
""")
NO_MEMBER_NAMES = _KEYWORDS | _TYPES | _OBJECT_MEMBERS
"""What no script can declare. A host has such a member with an underscore after it."""
RESERVED = NO_MEMBER_NAMES | _GLOBAL_FUNCTIONS
"""Declaring one of these is an error or a warning."""


def free_name(wanted: str, *taken: Container[str]) -> str:
    while wanted in RESERVED or any(wanted in each for each in taken):
        wanted += "_"
    return wanted


def is_plain_member(name: str) -> bool:
    """Whether code can name this member of the host as it is. A capital might begin the name of a class."""
    return bool(re.fullmatch(r"[a-z]\w*", name, re.ASCII)) and name not in NO_MEMBER_NAMES


def declared_names(source: str) -> set[str]:
    """The members of a script."""
    return set(re.findall(r"^(?:static )?(?:func|var|const|class|signal) (\w+)", source, re.MULTILINE))
