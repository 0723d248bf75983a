"""What reflection cannot tell of Spack and Python, for tools/spack_api.py."""

# The classes that the table holds, besides those that recipes import and all their bases.
CLASSES = """
    ArchSpec CompilerAdaptor CompilerSpec EnvironmentModifications Executable FileFilter FlagMap
    GitVersion HeaderList LibraryList MakeExecutable Microarchitecture PackageBase Prefix Spec
    SpecBuildInterface Stage StandardVersion VariantMap VariantValue VersionList
""".split()

# Older classes, under the newest name of what plays their part.
RENAMED = {
    "spack.build_systems._checks.BaseBuilder": "BuilderWithDefaults",
    "spack.compiler.Compiler": "CompilerAdaptor",
    "spack.variant.AbstractVariant": "VariantValue",
    "spack.variant.VariantSpec": "VariantValue",
    "spack.spec.VariantSpec": "VariantValue",
    "spack.version.Version": "StandardVersion",
    "spack.version.VersionBase": "StandardVersion",
}

# Subclasses and wrappers that recipes meet in place of a class, which gets their members too.
STAND_INS = {
    "Microarchitecture": ["Target"],
    "Spec": ["SpecBuildInterface"],
    "Stage": ["StageComposite"],
    "VariantValue": ["BoolValuedVariant", "MultiValuedVariant", "SingleValuedVariant"],
}

# Members that are set from outside the class, or by a metaclass.
EXTRA_MEMBERS = {"PackageBase": "name namespace spec"}

# Globals that the common build tools and the compiler wrapper give their dependents by `setattr`.
SET_BY_NAME = """
    aclocal autoconf autoheader autom4te automake autoreconf autoscan autoupdate ccmake easy_install
    ifnames libtool libtoolize pip spack_cc spack_cxx spack_f77 spack_fc
""".split()

# Modules whose functions the table gives in full. Of other modules it has only the names.
DETAILED_MODULES = (
    r"(spack\.)?llnl\.util\.(filesystem|tty)|spack\.(package|directives)"
    r"|spack\.util\.(environment|executable|prefix)|.*\.build_systems\..*"
)

# Class attributes whose values the table gives.
FACTS = """
    build_system build_system_class build_time_test_callbacks default_buildsystem
    install_time_test_callbacks legacy_attributes legacy_buildsystem legacy_long_methods
    legacy_methods package_attributes package_long_methods package_methods phases
""".split()

# Owner, type, and the names that have or return that type. "*" is every module of Spack. A type
# of "-" drops an annotation that is not the whole truth.
TYPES = """
* Executable configure cmake ctest meson python scons
* Executable? which
* HeaderList find_all_headers find_headers
* LibraryList find_all_libraries find_libraries find_system_libraries
* MakeExecutable gmake make ninja
* None filter_file force_remove force_symlink mkdirp set_executable touch
* bool can_access is_exe is_system_path
* int make_jobs
* list[str] find
* str ancestor cmake_cache_filepath cmake_cache_option cmake_cache_path cmake_cache_string
* str dso_suffix join_path python_include python_platlib python_purelib
* str spack_cc spack_cxx spack_f77 spack_fc
* str? which_string
recipe:build - mkdirp
recipe:build Prefix prefix
ArchSpec str os platform
AutotoolsBuilder list[str] configure_args enable_or_disable with_or_without
AutotoolsPackage list[str] enable_or_disable with_or_without
BaseBuilder PackageBase pkg
BaseBuilder Prefix prefix
BaseBuilder Spec spec
BaseBuilder Stage stage
Builder PackageBase pkg
Builder Prefix prefix
Builder Spec spec
Builder Stage stage
CMakeBuilder list[str] cmake_args std_cmake_args
CMakeBuilder str build_directory build_dirname define define_from_variant
CMakePackage str define define_from_variant
CompilerAdaptor str cc_pic_flag cxx_pic_flag f77_pic_flag fc_pic_flag openmp_flag
CompilerAdaptor str c11_flag c99_flag cxx11_flag cxx14_flag cxx17_flag cxx98_flag name
CompilerAdaptor str cc_rpath_arg cxx_rpath_arg f77_rpath_arg fc_rpath_arg
CompilerAdaptor StandardVersion version
CompilerSpec StandardVersion version
CompilerSpec bool satisfies
CompilerSpec str name
EnvironmentModifications None append_flags append_path prepend_path remove_flags remove_path set
EnvironmentModifications None set_path unset
Executable - __call__
Executable list[str] exe
Executable str command name path
FileList list[str] basenames directories files
FileList str joined
FlagMap list __getitem__
HeaderList list[str] directories headers names
HeaderList str cpp_flags include_flags macro_definitions
LibraryList list[str] libraries names
LibraryList str ld_flags link_flags search_flags
MakeExecutable - __call__
Microarchitecture Microarchitecture family
Microarchitecture str name optimization_flags vendor
PackageBase CompilerAdaptor compiler
PackageBase Prefix prefix
PackageBase Spec spec
PackageBase Stage stage
PackageBase StandardVersion version
PackageBase bool run_tests
PackageBase str name package_dir url_for_version
Prefix Prefix __getattr__ join
Spec ArchSpec architecture
Spec CompilerSpec compiler
Spec FlagMap compiler_flags
Spec HeaderList headers
Spec LibraryList libs
Spec Microarchitecture target
Spec Executable command
Spec PackageBase package
Spec Prefix prefix
Spec Spec __getitem__ copy
Spec StandardVersion version
Spec VariantMap variants
Spec bool __contains__ concrete external intersects satisfies
Spec list[Spec] dependencies dependents
Spec str dag_hash format name os platform short_spec
SpecBuildInterface Executable command
SpecBuildInterface HeaderList headers
SpecBuildInterface LibraryList libs
Stage str path source_path
StandardVersion - __getitem__
StandardVersion StandardVersion dashed dotted joined underscored up_to up_to_1 up_to_2 up_to_3
StandardVersion bool isdevelop satisfies
StandardVersion str dotted_numeric_string string
VariantMap VariantValue __getitem__
VariantValue - value
VariantValue str name
builtins bool all any bool callable hasattr isinstance issubclass
builtins int hash id len ord
builtins list sorted
builtins str ascii bin chr hex oct repr
builtins None print setattr
dict None clear update
dict dict copy
glob list[str] glob
list None append clear extend insert remove reverse sort
list int count index
list list copy
os None chdir chmod makedirs mkdir remove rename rmdir symlink unlink
os list[str] listdir
os str getcwd
os.path bool exists isabs isdir isfile islink lexists
platform str machine processor release system
re str escape sub
set None add clear difference_update discard intersection_update remove update
set bool isdisjoint issubset issuperset
set set copy difference intersection symmetric_difference union
str bool endswith isalnum isalpha isdigit islower isnumeric isspace isupper startswith
str int count find index rfind rindex
str list[str] rsplit split splitlines
str str capitalize casefold center expandtabs format format_map join ljust lower lstrip
str str removeprefix removesuffix replace rjust rstrip strip swapcase title translate upper zfill
str tuple partition rpartition
sys str executable platform
tuple int count index
"""

# The rows that replace those of TYPES in one release of Spack.
TYPES_OF_RELEASE = {"0.10": "StandardVersion str dashed dotted joined underscored up_to"}

# Owner, parameters, and the functions that take them, where CPython 3.12 does not say.
PARAMETERS = """
builtins object,name,default=,/ getattr
builtins iterator,default=,/ next
dict key,default=,/ pop
dict other=,/,**kwargs update
dict - copy clear items keys values
set element,/ add discard remove
set other,/ isdisjoint issubset issuperset symmetric_difference
str prefix,start=,end=,/ endswith startswith
str sub,start=,end=,/ count find index rfind rindex
str old,new,/,count= replace
"""

# Standard modules of the Pythons before and after 3.12 that Spack has run on.
OTHER_STANDARD_MODULES = """
    ConfigParser Queue StringIO __builtin__ annotationlib asynchat asyncore cPickle cStringIO
    commands compression distutils exceptions httplib imp smtpd urllib2 urlparse
""".split()
